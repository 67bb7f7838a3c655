package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;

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
    public float[][] exact(int[] rows) {
        Exposure exposure = new Exposure(specimens, projection, new SplittableRandom(0));
        float[][] features = new float[rows.length][width()];
        for (int i = 0; i < rows.length; i++) {
            exposure.project(rows[i], Variation.NONE, features[i]);
            clip(features[i]);
        }
        return features;
    }

    @Override
    public float[][] live(int[] rows) {
        Source source = source(Variation.NONE, new SplittableRandom(Arrays.hashCode(rows)));
        float[][] features = new float[rows.length][width()];
        for (int i = 0; i < rows.length; i++) {
            float[] readings = shown.get(rows[i]);
            if (readings == null) {
                source.draw(rows[i], features[i]);
            } else {
                features[i] = of(readings);
            }
        }
        return features;
    }

    @Override
    public Source source(Variation variation, SplittableRandom random) {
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
