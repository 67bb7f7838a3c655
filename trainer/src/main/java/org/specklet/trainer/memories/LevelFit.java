package org.specklet.trainer.memories;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.specklet.trainer.math.Vectors;

/**
 * Least squares on 4-bit weights, from the modes' overlaps with each other and with a target whose scale is free.
 *
 * @param signed whether a weight may be negative
 */
record LevelFit(double[][] gram, double[] overlaps, boolean signed) {
    private static final int MAX_SWEEPS = 400;
    private static final double SETTLED = 1e-9;
    /** What the largest weight is scaled to. Above the top level it clips, and the others get finer steps. */
    private static final double[] PEAK_LEVELS = {15, 17, 20, 24, 30, 40, 60, 100};

    /** The best weights before rounding. */
    double[] optimum() {
        double[] weights = new double[overlaps.length];
        descend(weights, 1, weight -> signed ? weight : Math.max(0, weight));
        return weights;
    }

    /** Bounds, rounds and polishes the optimum at several scales, and keeps the one that explains most. */
    int[] levels(double[] optimum) {
        double peak = Arrays.stream(optimum).map(Math::abs).max().orElseThrow();
        int lowest = signed ? -Memory.TOP_LEVEL : 0;
        DoubleUnaryOperator bounded = weight -> Math.max(lowest, Math.min(Memory.TOP_LEVEL, weight));
        double[] best = new double[optimum.length];
        for (double peakLevel : PEAK_LEVELS) {
            double scale = peakLevel / peak;
            double[] levels = Arrays.stream(optimum)
                    .map(weight -> bounded.applyAsDouble(scale * weight))
                    .toArray();
            descend(levels, scale, bounded);
            Arrays.setAll(levels, mode -> Math.rint(levels[mode]));
            descend(levels, scale, weight -> Math.rint(bounded.applyAsDouble(weight)));
            if (explained(levels) > explained(best)) {
                best = levels;
            }
        }
        return Arrays.stream(best).mapToInt(level -> (int) level).toArray();
    }

    /** The squared length of the part of the target that lies along these weights' operator. */
    double explained(double[] weights) {
        double along = Vectors.dot(weights, overlaps);
        double squares = IntStream.range(0, weights.length)
                .mapToDouble(mode -> weights[mode] * Vectors.dot(gram[mode], weights))
                .sum();
        return along > 0 ? along * along / squares : 0;
    }

    /** Coordinate descent towards {@code scale} times the target. Speckle modes are nearly orthogonal, so it is quick. */
    private void descend(double[] weights, double scale, DoubleUnaryOperator allowed) {
        double[] pull = new double[weights.length];
        Arrays.setAll(pull, mode -> scale * overlaps[mode] - Vectors.dot(gram[mode], weights));
        for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
            double moved = 0;
            for (int mode = 0; mode < weights.length; mode++) {
                double size = gram[mode][mode];
                double change = size > 0 ? allowed.applyAsDouble(weights[mode] + pull[mode] / size) - weights[mode] : 0;
                if (change != 0) {
                    weights[mode] += change;
                    Vectors.addScaled(gram[mode], -change, pull);
                    moved += change * change * size;
                }
            }
            if (moved <= SETTLED * scale * Vectors.dot(weights, overlaps)) {
                return;
            }
        }
    }
}
