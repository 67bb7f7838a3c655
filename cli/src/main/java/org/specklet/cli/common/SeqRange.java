package org.specklet.cli.common;

import java.util.Arrays;
import org.specklet.core.InputException;

/** The numbers that a {@code --seq} option names, from the first to the last. */
public record SeqRange(long first, long last) {
    public static SeqRange parse(String range) {
        try {
            long[] ends = Arrays.stream(range.split("-", 2))
                    .mapToLong(end -> Long.parseLong(end.strip()))
                    .toArray();
            if (ends[0] <= ends[ends.length - 1]) {
                return new SeqRange(ends[0], ends[ends.length - 1]);
            }
        } catch (NumberFormatException e) {
            // Falls through to the refusal.
        }
        throw new InputException("--seq " + range + ": give a number, or a rising range such as 40-45.");
    }

    public boolean holds(long seq) {
        return seq >= first && seq <= last;
    }
}
