package org.specklet.cli.common;

import org.specklet.core.InputException;

/** Refuses numbers on the command line that are out of range. */
public final class Limits {
    private Limits() {}

    public static void require(String option, long value, long min, long max) {
        if (value < min || value > max) {
            throw new InputException(option + " must be from " + min + " to " + max + ", not " + value + ".");
        }
    }
}
