package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.specklet.core.math.Rows;
import org.specklet.trainer.math.Noise;

/** Predicts one specimen's cycle at a time, in arrays that it reuses. One thread owns it. */
final class Exposure {
    private final Specimens specimens;
    private final Projection projection;
    private final SplittableRandom random;
    private final Noise noise;
    private final float[][] picture;
    private final float[][] amplitudes;
    private final float[] errors;

    Exposure(Specimens specimens, Projection projection, SplittableRandom random) {
        this.specimens = specimens;
        this.projection = projection;
        this.random = random;
        errors = new float[projection.gains().length];
        noise = new Noise(errors.length, random);
        picture = new float[2][specimens.cells()];
        amplitudes = new float[projection.rank()][errors.length];
    }

    void project(int row, Variation variation, float[] features) {
        specimens.factors(row, picture[0], picture[1]);
        variation.apply(picture[0], picture[1], random);
        projection.project(picture, amplitudes, features);
    }

    /** Of the last projection: its real part, then its imaginary. */
    float[][] picture() {
        return picture;
    }

    /** Of the last projection, as [factor][reading]. */
    float[][] amplitudes() {
        return amplitudes;
    }

    /** The bench's noise is partly a share of the light, as the laser's is, and partly fixed, as the detector's is. */
    void addNoise(int row, float[] features) {
        float part = projection.light().noise() / (float) Math.sqrt(2);
        Arrays.fill(errors, 0);
        noise.add(part, errors);
        Rows.addProduct(errors, features, features);
        float own = specimens.noise(row);
        noise.add((float) Math.sqrt(part * part + own * own), features);
    }
}
