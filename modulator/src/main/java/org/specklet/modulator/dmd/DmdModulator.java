package org.specklet.modulator.dmd;

import org.specklet.core.bench.Modulator;
import org.specklet.core.pattern.Levels;

/** Shows fields on a DMD. */
public record DmdModulator(Dmd dmd, PatternFrames frames) implements Modulator {
    @Override
    public int inputs() {
        return frames.grid().cells();
    }

    @Override
    public Levels levels() {
        return frames.levels();
    }

    @Override
    public int capacity() {
        return dmd.capacity();
    }

    @Override
    public boolean showsAnyPattern() {
        return dmd.showsAnyFrame();
    }

    @Override
    public boolean canStopEarly() {
        return dmd.canStopEarly();
    }

    @Override
    public void load(byte[][] fields, int count) {
        dmd.load(frames.of(fields, count));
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
    public void keep(byte[][] fields) {
        dmd.keep(new PatternFrames(frames.grid(), levels()).of(fields, fields.length));
    }

    @Override
    public void rest() {
        dmd.rest();
    }
}
