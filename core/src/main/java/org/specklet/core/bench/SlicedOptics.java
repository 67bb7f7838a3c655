package org.specklet.core.bench;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.core.pattern.Pattern;

/** Uses a bench in short slices, each of which is shown again if an object walked into it. */
public abstract class SlicedOptics implements Optics {
    private final Optics bench;
    private final int slicePatterns;

    protected SlicedOptics(Optics bench, int slicePatterns) {
        this.bench = bench;
        this.slicePatterns = slicePatterns;
    }

    /** Runs the exposures, as often as it takes for the beam to stay empty throughout. */
    protected abstract void whileEmpty(Runnable exposures);

    @Override
    public void expose(List<Pattern> patterns, FrameSink sink) {
        int modes = spec().modes();
        float[][] frames = new float[slicePatterns][modes];
        for (int from = 0; from < patterns.size(); from += slicePatterns) {
            List<Pattern> slice = patterns.subList(from, Math.min(patterns.size(), from + slicePatterns));
            whileEmpty(() ->
                    bench.expose(slice, (index, readings) -> System.arraycopy(readings, 0, frames[index], 0, modes)));
            for (int index = 0; index < slice.size(); index++) {
                sink.accept(from + index, frames[index]);
            }
        }
    }

    @Override
    public void read(ExposurePlan plan, @Nullable Pattern input, float[] readings) {
        whileEmpty(() -> bench.read(plan, input, readings));
    }

    @Override
    public BenchSpec spec() {
        return bench.spec();
    }

    @Override
    public float saturationLevel(int mode) {
        return bench.saturationLevel(mode);
    }

    @Override
    public List<Integer> comparatorPhotodiodes() {
        return bench.comparatorPhotodiodes();
    }

    @Override
    public float volts(int mode, float reading) {
        return bench.volts(mode, reading);
    }
}
