package org.specklet.app.drift;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Optics;
import org.specklet.core.bench.Stage;
import org.specklet.core.model.Probes;

/** The brightest probe by itself: one exposure that tells whether anything has changed since the last probes. */
final class GuardProbe {
    private static final float MIN_RELATIVE_CHANGE = 0.05f;

    /** One detector must move by four standard deviations. The sum over many scatters less, so it needs fewer. */
    private static final double ONE_DETECTOR_VARIANCES = 16;

    private final Optics optics;
    private final ExposurePlan plan;
    private final int offset;
    private final float[] expected;
    private final float[] readings;
    private float squaredTolerance;

    GuardProbe(Optics optics, Probes probes) {
        this.optics = optics;
        List<Stage> stages = probes.plan().stages();
        int width = stages.get(0).readings();
        int brightest = Collections.max(
                IntStream.range(0, stages.size()).boxed().toList(),
                Comparator.comparingDouble(stage -> amplitude(probes.readings(), stage * width, width)));
        plan = new ExposurePlan(List.of(stages.get(brightest)));
        offset = brightest * width;
        expected = new float[width];
        readings = new float[width];
    }

    private static double amplitude(float[] readings, int from, int count) {
        return IntStream.range(from, from + count)
                .mapToDouble(i -> Math.sqrt(Math.max(0, readings[i])))
                .sum();
    }

    /** Takes what to expect from probes that were just read. */
    void expect(float[] probeReadings, float squaredRelativeNoise) {
        System.arraycopy(probeReadings, offset, expected, 0, expected.length);
        // Both the probes and the guard carry the noise.
        double variances = 2 * (1 + (ONE_DETECTOR_VARIANCES - 1) / Math.sqrt(expected.length));
        squaredTolerance =
                (float) Math.max(MIN_RELATIVE_CHANGE * MIN_RELATIVE_CHANGE, variances * squaredRelativeNoise);
    }

    boolean holds() {
        return change() <= 1;
    }

    /** Shows the guard, and gives how far it has moved, in tolerances. Allocates nothing. */
    float change() {
        optics.read(plan, null, readings);
        float error = 0;
        float size = 0;
        for (int i = 0; i < expected.length; i++) {
            float difference = readings[i] - expected[i];
            error += difference * difference;
            size += expected[i] * expected[i];
        }
        return (float) Math.sqrt(error / (squaredTolerance * size + Float.MIN_NORMAL));
    }
}
