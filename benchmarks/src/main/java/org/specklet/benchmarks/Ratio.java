package org.specklet.benchmarks;

import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;

/**
 * One figure over another, from rounds in which the two are measured in turn, so that both meet the same load.
 *
 * @param median of the rounds' ratios, which run from {@code least} to {@code most}
 * @param upper the median of the figure above the line
 */
record Ratio(double median, double least, double most, double upper, double lower) {
    static final int ROUNDS = Integer.getInteger("specklet.rounds", 5);

    /** Takes one measurement. */
    @FunctionalInterface
    interface Figure {
        double take() throws IOException, InterruptedException;
    }

    static Ratio of(Figure upper, Figure lower) throws IOException, InterruptedException {
        double[] uppers = new double[ROUNDS];
        double[] lowers = new double[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            uppers[round] = upper.take();
            lowers[round] = lower.take();
        }
        double[] ratios = new double[ROUNDS];
        Arrays.setAll(ratios, round -> uppers[round] / lowers[round]);
        Arrays.sort(ratios);
        return new Ratio(
                Measure.median(ratios), ratios[0], ratios[ROUNDS - 1], Measure.median(uppers), Measure.median(lowers));
    }

    /** Such as "3.10 times (2.95 to 3.31)". */
    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%.3g times (%.3g to %.3g)", median, least, most);
    }
}
