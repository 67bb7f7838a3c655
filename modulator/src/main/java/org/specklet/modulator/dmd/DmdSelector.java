package org.specklet.modulator.dmd;

import java.util.List;
import java.util.function.DoubleSupplier;
import org.specklet.core.bench.Selector;
import org.specklet.core.bench.Stage;

/** Analog λ on a DMD. {@code photodiode} gives the share of its full scale that the routed light makes. */
public record DmdSelector(Dmd dmd, SelectorFrames frames, DoubleSupplier photodiode, float fullScale)
        implements Selector {
    @Override
    public int capacity() {
        return dmd.capacity();
    }

    @Override
    public void load(List<Stage> stages, int from, int count) {
        dmd.load(frames.of(stages, from, count));
    }

    @Override
    public void show(int index) {
        dmd.show(index);
    }

    @Override
    public void confirm() {
        dmd.confirm();
    }

    @Override
    public void finish() {
        dmd.finish();
    }

    @Override
    public void keep(List<Stage> stages) {
        dmd.keep(new SelectorFrames(frames.grid()).of(stages, 0, stages.size()));
    }

    @Override
    public void rest() {
        dmd.rest();
    }

    @Override
    public float read() {
        return (float) photodiode.getAsDouble();
    }
}
