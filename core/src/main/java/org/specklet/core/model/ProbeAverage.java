package org.specklet.core.model;

import java.util.Arrays;
import org.specklet.core.bench.ExposurePlan;

/** Averages passes over the probes, and measures their noise from how they differ. Allocates nothing once made. */
public final class ProbeAverage {
    private final ExposurePlan plan;
    private final float[] mean;
    private final float[] steps;
    private double squaredNoise;
    private double squaredSpeckleNoise;
    private int passes;

    public ProbeAverage(ExposurePlan plan) {
        this.plan = plan;
        mean = new float[plan.readings()];
        steps = new float[mean.length];
    }

    public void reset() {
        Arrays.fill(mean, 0);
        squaredNoise = 0;
        squaredSpeckleNoise = 0;
        passes = 0;
    }

    /** Welford's update, summed over all readings. */
    public void add(float[] pass) {
        passes++;
        double weight = (passes - 1.0) / passes;
        for (int i = 0; i < mean.length; i++) {
            steps[i] = pass[i] - mean[i];
            mean[i] += steps[i] / passes;
            squaredNoise += weight * steps[i] * steps[i];
        }
        squaredSpeckleNoise += weight * Probes.covariance(plan, steps, steps);
    }

    public int passes() {
        return passes;
    }

    /** Valid until the next pass. */
    public float[] mean() {
        return mean;
    }

    /** The variance of one pass's noise, as a share of the variance of the mean from probe to probe. Needs two passes. */
    public float noiseShare() {
        double speckle = Probes.covariance(plan, mean, mean);
        return speckle > 0 ? (float) (squaredSpeckleNoise / (passes - 1) / speckle) : 0;
    }

    /** The same variance, as a share of the mean square reading. */
    public float squaredRelativeNoise() {
        double squares = Float.MIN_NORMAL;
        for (float reading : mean) {
            squares += reading * reading;
        }
        return (float) (squaredNoise / (passes - 1) / squares);
    }
}
