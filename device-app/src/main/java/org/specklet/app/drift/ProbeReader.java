package org.specklet.app.drift;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Optics;
import org.specklet.core.bench.Stage;
import org.specklet.core.model.Probes;

/**
 * Shows a model's probes, a slice at a time, and compares them with what they read when it was fresh. One of them also
 * serves as the guard: a single exposure that tells whether anything has changed since. Allocates nothing.
 */
final class ProbeReader {
    private static final float MIN_GUARD_TOLERANCE = 0.05f;
    private static final float GUARD_SIGMAS = 4;
    private static final float NOISE_MEMORY = 0.8f;

    private final Optics optics;
    private final Probes probes;
    private final ExposurePlan[] slices;
    private final float[][] sliceReadings;
    private final float[] live;
    private final ExposurePlan guard;
    private final int guardOffset;
    private final float[] guardExpected;
    private final float[] guardReadings;

    private int nextSlice;
    private int nextOffset;
    private float squaredGuardNoise = Float.NaN;

    ProbeReader(Optics optics, Probes probes, int stagesPerSlice) {
        this.optics = optics;
        this.probes = probes;
        List<Stage> stages = probes.plan().stages();
        int size = Math.min(stagesPerSlice, stages.size());
        slices = IntStream.range(0, (stages.size() + size - 1) / size)
                .mapToObj(slice ->
                        new ExposurePlan(stages.subList(slice * size, Math.min(stages.size(), (slice + 1) * size))))
                .toArray(ExposurePlan[]::new);
        sliceReadings =
                Arrays.stream(slices).map(slice -> new float[slice.readings()]).toArray(float[][]::new);
        live = new float[probes.readings().length];

        int width = stages.get(0).readings();
        int brightest = Collections.max(
                IntStream.range(0, stages.size()).boxed().toList(),
                Comparator.comparingDouble(stage -> amplitude(probes.readings(), stage * width, width)));
        guard = new ExposurePlan(List.of(stages.get(brightest)));
        guardOffset = brightest * width;
        guardExpected = new float[width];
        guardReadings = new float[width];
    }

    private static double amplitude(float[] readings, int from, int count) {
        return IntStream.range(from, from + count)
                .mapToDouble(i -> Math.sqrt(Math.max(0, readings[i])))
                .sum();
    }

    void restart() {
        nextSlice = 0;
        nextOffset = 0;
    }

    /** Reads the next slice, or after the last the guard, to learn its noise. It counts only once it is accepted. */
    void readSlice() {
        if (nextSlice < slices.length) {
            optics.read(slices[nextSlice], null, sliceReadings[nextSlice]);
        } else {
            optics.read(guard, null, guardReadings);
        }
    }

    /** Keeps the slice just read, and says whether that completes the probes. */
    boolean acceptSlice() {
        if (nextSlice < slices.length) {
            float[] readings = sliceReadings[nextSlice++];
            System.arraycopy(readings, 0, live, nextOffset, readings.length);
            nextOffset += readings.length;
            return false;
        }
        System.arraycopy(live, guardOffset, guardExpected, 0, guardExpected.length);
        restart();
        return true;
    }

    /** Learns from the probes just completed how much the guard differs by noise alone. */
    void learnGuardNoise() {
        // A change in the middle of the probes must not pass for noise, and blind the guard.
        float noise = Math.min(squaredGuardError(), 0.01f);
        squaredGuardNoise =
                Float.isNaN(squaredGuardNoise) ? noise : NOISE_MEMORY * squaredGuardNoise + (1 - NOISE_MEMORY) * noise;
    }

    float fieldCorrelation() {
        return probes.fieldCorrelation(live);
    }

    float lightLevel() {
        return probes.lightLevel(live);
    }

    /** Whether the guard still reads as it did in the last complete probes. */
    boolean guardHolds() {
        optics.read(guard, null, guardReadings);
        float error = squaredGuardError();
        return error <= MIN_GUARD_TOLERANCE * MIN_GUARD_TOLERANCE
                || error <= GUARD_SIGMAS * GUARD_SIGMAS * squaredGuardNoise;
    }

    private float squaredGuardError() {
        float error = 0;
        float size = Float.MIN_NORMAL;
        for (int i = 0; i < guardExpected.length; i++) {
            float difference = guardReadings[i] - guardExpected[i];
            error += difference * difference;
            size += guardExpected[i] * guardExpected[i];
        }
        return error / size;
    }
}
