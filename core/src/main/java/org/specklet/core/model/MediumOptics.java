package org.specklet.core.model;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Stage;
import org.specklet.core.medium.Medium;
import org.specklet.core.pattern.Pattern;

/**
 * A calibrated medium standing in for a bench, so that a workstation can train. It has no noise, never clips, and can
 * put any object in the beam. Not for use by several threads.
 */
public final class MediumOptics implements StoredOptics {
    private final Medium medium;
    private final BenchSpec spec;
    private final byte[] fields;

    /** Detector i of {@code spec} sees mode i; the medium may have more. */
    public MediumOptics(Medium medium, BenchSpec spec) {
        if (medium.inputs() != spec.inputs() || medium.modes() < spec.modes()) {
            throw new InputException("The medium has " + medium.inputs() + " inputs and " + medium.modes()
                    + " modes, but the bench has " + spec.inputs() + " and " + spec.modes()
                    + ". Calibrate this bench, or use the config that the medium was measured with.");
        }
        this.medium = medium;
        this.spec = spec;
        this.fields = new byte[spec.inputs()];
    }

    public Medium medium() {
        return medium;
    }

    @Override
    public BenchSpec spec() {
        return spec;
    }

    @Override
    public void expose(List<Pattern> patterns, FrameSink sink) {

        float[] readings = new float[spec.modes()];
        for (int index = 0; index < patterns.size(); index++) {
            spec.fields(null, patterns.get(index), fields);
            if (readings.length == medium.modes()) {
                medium.intensities(fields, readings);
            } else {
                for (int mode = 0; mode < readings.length; mode++) {
                    readings[mode] = medium.intensity(mode, fields);
                }
            }
            sink.accept(index, readings);
        }
    }

    @Override
    public void read(ExposurePlan plan, @Nullable Pattern input, float[] readings) {
        if (plan.readsComparators()) {
            throw StoredOptics.noComparators();
        }
        int next = 0;
        for (Stage stage : plan.stages()) {
            spec.fields(input, stage.mask(), fields);
            if (stage.routed()) {
                readings[next++] = routedSum(stage);
            } else {
                for (int mode : stage.modes()) {
                    readings[next++] = medium.intensity(mode, fields);
                }
            }
        }
    }

    private float routedSum(Stage stage) {
        float sum = 0;
        for (int i = 0; i < stage.modes().length; i++) {
            sum += stage.mirrors()[i] * medium.intensity(stage.modes()[i], fields);
        }
        return sum / Stage.MIRRORS_PER_MODE;
    }

    /** A medium may be old, or in any unit, so the device must read its own. */
    @Override
    public @Nullable Probes probes(ExposurePlan watched) {
        return null;
    }
}
