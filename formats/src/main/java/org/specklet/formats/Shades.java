package org.specklet.formats;

import org.specklet.core.InputException;

/** A census of values, which tells grey pictures from patterns and finds the value that stands for white. */
final class Shades {
    private static final double[] WHITES = {1, 255, 65_535, 0x1p32 - 1};
    /** Resampling and noise overshoot black and white a little. */
    private static final double OVERSHOOT = 0.25;
    /** A column of labels or a slip of the hand must not turn patterns into pictures. */
    private static final int STRAY_VALUES_A_ROW = 2;

    private double lowest = Double.POSITIVE_INFINITY;
    private double highest = Double.NEGATIVE_INFINITY;
    private long greys;

    /** Whether a pattern can hold this value. */
    static boolean isLevel(double value) {
        return value == 0 || Math.abs(value) == 1;
    }

    static float brightness(double value, double white) {
        return (float) Math.max(0, Math.min(1, value / white));
    }

    static double luma(double red, double green, double blue) {
        return 0.299 * red + 0.587 * green + 0.114 * blue;
    }

    void add(double value) {
        lowest = Math.min(lowest, value);
        highest = Math.max(highest, value);
        greys += isLevel(value) ? 0 : 1;
    }

    boolean areGrey(int rows) {
        return greys > (long) STRAY_VALUES_A_ROW * rows && lowest >= -OVERSHOOT * highest;
    }

    /** The first usual white that holds every value, so that a training set and a test set get the same. */
    double white(Object source) {
        for (double white : WHITES) {
            if (highest <= white * (1 + OVERSHOOT) && lowest >= -OVERSHOOT * Math.max(0, highest)) {
                return white;
            }
        }
        throw new InputException(source + ": its values run from " + Numbers.show(lowest) + " to "
                + Numbers.show(highest) + ". Scale them from 0 for black to 1 for white.");
    }
}
