package org.specklet.trainer.classifier;

import java.util.Map;
import java.util.SplittableRandom;
import org.specklet.core.math.RowSource;
import org.specklet.core.model.Transform;

/**
 * The features that a calibration predicts.
 *
 * @param shown the readings of those rows that were also shown on the bench
 */
record PredictedFeatures(Specimens specimens, Projection projection, Map<Integer, float[]> shown) implements Features {
    PredictedFeatures(Specimens specimens, Projection projection) {
        this(specimens, projection, Map.of());
    }

    @Override
    public float[] gains() {
        return projection.gains();
    }

    @Override
    public RowSource exact() {
        Exposure exposure = new Exposure(specimens, projection, new SplittableRandom(0));
        return (row, features) -> {
            exposure.project(row, Variation.NONE, features);
            clip(features);
        };
    }

    @Override
    public RowSource live(long seed) {
        RowSource predicted = source(Variation.NONE, new SplittableRandom(seed));
        Transform transform = new Transform(gains(), true);
        return (row, features) -> {
            float[] readings = shown.get(row);
            if (readings == null) {
                predicted.fill(row, features);
            } else {
                transform.apply(readings, 1, features);
            }
        };
    }

    @Override
    public RowSource source(Variation variation, SplittableRandom random) {
        Exposure exposure = new Exposure(specimens, projection, random);
        return (row, features) -> {
            exposure.project(row, variation, features);
            exposure.addNoise(row, features);
            clip(features);
        };
    }

    private void clip(float[] features) {
        float[] ceilings = projection.ceilings();
        for (int i = 0; i < features.length; i++) {
            features[i] = Math.min(Math.abs(features[i]), ceilings[i]);
        }
    }
}
