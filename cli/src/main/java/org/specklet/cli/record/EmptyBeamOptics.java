package org.specklet.cli.record;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.app.input.Beam;
import org.specklet.core.Reason;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Optics;
import org.specklet.core.pattern.Pattern;

/** Uses the bench only while its beam is empty. Exposures that an object walked into are shown again. */
final class EmptyBeamOptics implements Optics {
    /** Few enough to fit between the objects on a belt. */
    private static final int SLICE_PATTERNS = 8;

    private final Optics bench;
    private final Beam beam;
    private final Runnable letObjectPass;

    EmptyBeamOptics(Optics bench, Beam beam, Runnable letObjectPass) {
        this.bench = bench;
        this.beam = beam;
        this.letObjectPass = letObjectPass;
    }

    private void whileEmpty(Runnable exposures) {
        while (true) {
            long stamp = beam.stamp();
            if (stamp != Beam.OCCUPIED && undisturbed(exposures, stamp)) {
                return;
            }
            letObjectPass.run();
        }
    }

    private boolean undisturbed(Runnable exposures, long stamp) {
        try {
            exposures.run();
        } catch (BenchFault fault) {
            // An object that came in the meantime explains the dark.
            if (fault.reason() != Reason.NO_LIGHT || beam.stamp() == stamp) {
                throw fault;
            }
        }
        return beam.stamp() == stamp;
    }

    @Override
    public void expose(List<Pattern> patterns, FrameSink sink) {
        float[][] frames = new float[SLICE_PATTERNS][];
        for (int from = 0; from < patterns.size(); from += SLICE_PATTERNS) {
            List<Pattern> slice = patterns.subList(from, Math.min(patterns.size(), from + SLICE_PATTERNS));
            whileEmpty(() -> bench.expose(slice, (index, readings) -> frames[index] = readings.clone()));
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
