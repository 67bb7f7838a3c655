package org.specklet.app.drift;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Optics;
import org.specklet.core.bench.Stage;
import org.specklet.core.model.ProbeAverage;
import org.specklet.core.model.Probes;

/** Shows a model's probes, a slice at a time, as often as their noise asks, and compares them. Allocates nothing. */
final class ProbeReader {
    /** Passes are averaged until noise is this share of their variance, which leaves the correlation good to 0.003. */
    private static final float WANTED_NOISE_SHARE = 0.02f;

    private static final int MAX_PASSES = 16;

    private final Optics optics;
    private final Probes probes;
    private final ExposurePlan[] slices;
    private final float[][] sliceReadings;
    private final float[] pass;
    private final ProbeAverage average;
    private final float[] readings;
    private final NoiseEstimate noiseShare = new NoiseEstimate();
    private final NoiseEstimate squaredRelativeNoise = new NoiseEstimate();
    private int nextSlice;
    private int nextOffset;
    private boolean noiseWanted = true;
    private float fieldCorrelation;

    /** The lower of the last two measurements, since a knock between two passes looks like noise. */
    private static final class NoiseEstimate {
        private float last = Float.POSITIVE_INFINITY;
        private float value;

        void add(float measured) {
            value = Math.min(last, measured);
            last = measured;
        }
    }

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
        pass = new float[probes.readings().length];
        average = new ProbeAverage(probes.plan());
        readings = probes.readings().clone();
    }

    /** Drops what was read so far. The next probes take two passes at least, and so measure the noise anew. */
    void restart() {
        nextSlice = 0;
        nextOffset = 0;
        average.reset();
        noiseWanted = true;
    }

    /** The slice counts only once it is accepted. */
    void readSlice() {
        optics.read(slices[nextSlice], null, sliceReadings[nextSlice]);
    }

    /** Keeps the slice just read, and says whether that completes the probes. */
    boolean acceptSlice() {
        float[] slice = sliceReadings[nextSlice++];
        System.arraycopy(slice, 0, pass, nextOffset, slice.length);
        nextOffset += slice.length;
        if (nextSlice < slices.length) {
            return false;
        }
        nextSlice = 0;
        nextOffset = 0;
        average.add(pass);
        return concludeIfPrecise();
    }

    private boolean concludeIfPrecise() {
        int passes = average.passes();
        float share = passes > 1 ? average.noiseShare() : noiseShare.value;
        if ((noiseWanted && passes == 1) || (share > WANTED_NOISE_SHARE * passes && passes < MAX_PASSES)) {
            return false;
        }
        if (passes > 1) {
            noiseShare.add(share);
            squaredRelativeNoise.add(average.squaredRelativeNoise());
        }
        System.arraycopy(average.mean(), 0, readings, 0, readings.length);
        fieldCorrelation = probes.fieldCorrelation(readings, share, passes);
        noiseWanted = false;
        average.reset();
        return true;
    }

    /** Of the last complete probes, like the rest below. */
    float[] readings() {
        return readings;
    }

    float fieldCorrelation() {
        return fieldCorrelation;
    }

    float lightLevel() {
        return probes.lightLevel(readings);
    }

    /** The variance of a reading, as a share of its square. */
    float squaredRelativeNoise() {
        return squaredRelativeNoise.value;
    }
}
