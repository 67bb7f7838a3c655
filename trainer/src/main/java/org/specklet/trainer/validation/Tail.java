package org.specklet.trainer.validation;

import java.util.Arrays;

/** Finds the value that only a small share of new cases will exceed. */
public final class Tail {
    /** Fewer values than this say nothing of a tail. */
    public static final int MIN_VALUES = 10;

    private static final int MIN_TAIL = 5;
    private static final double TAIL_SHARE = 0.025;

    private Tail() {}

    /**
     * The few highest values are too few to trust, so beyond them the tail is taken to be exponential.
     *
     * @param values at least {@link #MIN_VALUES}, in rising order
     */
    public static double bound(double[] values, double share) {
        int count = values.length;
        int tail = Math.max(MIN_TAIL, (int) (TAIL_SHARE * count));
        if (share * count >= tail) {
            return values[count - 1 - (int) Math.min(count - 1, share * count)];
        }
        double start = values[count - 1 - tail];
        double excess = Arrays.stream(values, count - tail, count).average().orElseThrow() - start;
        return start + excess * Math.log(tail / (share * count));
    }
}
