package org.specklet.trainer.validation;

import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;

/** Patterns as bits, for quick distances. Each value takes two, so that 0 lies halfway between -1 and +1. */
public final class PackedPatterns {
    private static final long LOW_BITS = 0x5555555555555555L;

    private final long[][] rows;
    private final int inputs;

    public PackedPatterns(Dataset data) {
        inputs = data.inputs();
        rows = data.patterns().stream().map(PackedPatterns::pack).toArray(long[][]::new);
    }

    public int distance(int row, PackedPatterns others, int other) {
        long[] a = rows[row];
        long[] b = others.rows[other];
        int distance = 0;
        for (int word = 0; word < a.length; word++) {
            distance += Long.bitCount(a[word] ^ b[word]);
        }
        return distance;
    }

    /** The distance from one row to the negative of another. */
    public int distanceToNegative(int row, int other) {
        int distance = -(Long.SIZE * rows[row].length - 2 * inputs);
        for (int word = 0; word < rows[row].length; word++) {
            long bits = rows[other][word];
            // Negating a value inverts its two bits, and swaps them.
            distance += Long.bitCount(rows[row][word] ^ ~(((bits & LOW_BITS) << 1) | ((bits >>> 1) & LOW_BITS)));
        }
        return distance;
    }

    private static long[] pack(Pattern pattern) {
        long[] bits = new long[(2 * pattern.size() + Long.SIZE - 1) / Long.SIZE];
        for (int input = 0; input < pattern.size(); input++) {
            bits[2 * input / Long.SIZE] |= ((1L << (pattern.get(input) + 1)) - 1) << (2 * input % Long.SIZE);
        }
        return bits;
    }
}
