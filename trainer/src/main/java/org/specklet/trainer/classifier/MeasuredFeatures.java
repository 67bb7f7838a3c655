package org.specklet.trainer.classifier;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.specklet.core.math.RowSource;
import org.specklet.core.math.Rows;
import org.specklet.core.model.Transform;

/**
 * The features of readings that were taken.
 *
 * @param readings as [row][reading]
 * @param specimens what the rows are, if that is known
 */
record MeasuredFeatures(
        float[][] readings, float[] gains, @Nullable Specimens specimens) implements Features {
    /** Reading i is of detector i modulo {@code detectors}. */
    static MeasuredFeatures of(float[][] readings, int detectors, @Nullable Specimens specimens) {
        int exposures = readings[0].length / detectors;
        float[] means = Rows.meanRow(readings);
        float[] levels = new float[detectors];
        for (int reading = 0; reading < means.length; reading++) {
            levels[reading % detectors] += means[reading] / exposures;
        }
        return new MeasuredFeatures(readings, Features.gains(levels, exposures), specimens);
    }

    @Override
    public RowSource exact() {
        Transform transform = new Transform(gains, true);
        return (row, features) -> transform.apply(readings[row], 1, features);
    }

    @Override
    public RowSource live(long seed) {
        return exact();
    }

    @Override
    public RowSource source(Variation variation, SplittableRandom random) {
        return exact();
    }
}
