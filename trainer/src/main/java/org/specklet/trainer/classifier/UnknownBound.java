package org.specklet.trainer.classifier;

import org.specklet.trainer.math.Vectors;
import org.specklet.trainer.validation.Tail;

/** How far from the prototypes an input may lie before it is unknown. */
final class UnknownBound {
    /** The rate is the most that may be lost, so the bound aims this far below it, or at half, to allow for chance. */
    private static final double CAUTION = 0.005;

    private static final double NOISE_LET_IN = 0.02;

    /** Where rows are near copies of each other, the bound is still this share of the way to noise, or the least drift would pass it. */
    private static final double LEAST_SHARE_OF_NOISE = 1 / 3.0;

    private UnknownBound() {}

    /** Takes the distances of known inputs, and of random patterns if any could be tried, both in rising order. */
    static float of(float[] known, float[] noise, double rejectRate) {
        if (rejectRate == 0) {
            return Float.POSITIVE_INFINITY;
        }
        float nearNoise = noise.length == 0 ? 0 : noise[(int) (NOISE_LET_IN * noise.length)];
        if (known.length < Tail.MIN_VALUES) {
            float farthest = known.length == 0 ? 0 : known[known.length - 1];
            return nearNoise > farthest ? nearNoise : Float.POSITIVE_INFINITY;
        }
        return (float) Math.max(
                Tail.bound(Vectors.widen(known), Math.max(rejectRate - CAUTION, rejectRate / 2)),
                LEAST_SHARE_OF_NOISE * nearNoise);
    }
}
