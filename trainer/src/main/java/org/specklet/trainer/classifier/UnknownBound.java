package org.specklet.trainer.classifier;

import org.specklet.trainer.math.Vectors;
import org.specklet.trainer.validation.Tail;

/** How far from the prototypes an input may lie before it is unknown. */
final class UnknownBound {
    /** The rate is the most that may be lost, so the bound aims this far below it, or at half, to allow for chance. */
    private static final double CAUTION = 0.005;

    /** The bound uses more of the rate where that lets only this share of noise in, or at least no more than that share. */
    private static final double NOISE_LET_IN = 0.005;

    private static final double MOST_NOISE_LET_IN = 0.1;

    /** Where rows are near copies of each other, the bound is still this share of the way to noise, or the least drift would pass it. */
    private static final double LEAST_SHARE_OF_NOISE = 1 / 3.0;

    private UnknownBound() {}

    /** Takes the distances of known inputs, and of random patterns if any could be tried, both in rising order. */
    static float of(float[] known, float[] noise, double rejectRate) {
        if (rejectRate == 0) {
            return Float.POSITIVE_INFINITY;
        }
        float nearNoise = quantile(noise, NOISE_LET_IN);
        if (known.length < Tail.MIN_VALUES) {
            float farthest = known.length == 0 ? 0 : known[known.length - 1];
            return nearNoise > farthest ? nearNoise : Float.POSITIVE_INFINITY;
        }
        double[] distances = Vectors.widen(known);
        double bound = Tail.bound(distances, Math.max(rejectRate - CAUTION, rejectRate / 2));
        double tightest = Tail.bound(distances, rejectRate);
        if (quantile(noise, MOST_NOISE_LET_IN) > tightest) {
            bound = Math.min(bound, Math.max(tightest, nearNoise));
        }
        return (float) Math.max(bound, LEAST_SHARE_OF_NOISE * nearNoise);
    }

    /** 0 if there are none. */
    private static float quantile(float[] distances, double share) {
        return distances.length == 0 ? 0 : distances[(int) (share * distances.length)];
    }
}
