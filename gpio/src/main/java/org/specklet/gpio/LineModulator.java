package org.specklet.gpio;

import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.bench.Modulator;
import org.specklet.core.pattern.Levels;

/** Shutters, mirrors or liquid-crystal cells on logic lines. */
public final class LineModulator implements Modulator {
    private final int inputs;
    private final Levels levels;
    private final Lines lines;
    private final @Nullable Trigger trigger;
    private byte[][] sequence = new byte[0][];

    public LineModulator(int inputs, Levels levels, Lines lines, @Nullable Trigger trigger) {
        this.inputs = inputs;
        this.levels = levels;
        this.lines = lines;
        this.trigger = trigger;
    }

    @Override
    public int inputs() {
        return inputs;
    }

    @Override
    public Levels levels() {
        return levels;
    }

    @Override
    public int capacity() {
        return Integer.MAX_VALUE;
    }

    @Override
    public boolean showsAnyPattern() {
        return true;
    }

    @Override
    public boolean canStopEarly() {
        return true;
    }

    @Override
    public void load(byte[][] fields, int count) {
        for (int entry = 0; levels == Levels.PHASE && entry < count; entry++) {
            for (byte field : fields[entry]) {
                if (field == 0) {
                    throw new InputException("A phase modulator cannot turn an input off. Use ±1 patterns, or a"
                            + " modulator whose modulator.levels is \"on-off\" or \"ternary\".");
                }
            }
        }
        sequence = fields;
    }

    @Override
    public void show(int index) {
        lines.write(sequence[index]);
        if (trigger != null) {
            trigger.pulse();
        }
    }

    @Override
    public void confirm() {
        // The lines hold their levels until the next write.
    }

    @Override
    public void finish() {
        // Each entry is written whole, so there is no sequence that could slip.
    }

    @Override
    public void keep(byte[][] fields) {
        // Loading costs nothing.
    }

    @Override
    public void rest() {
        // The lines can hold their levels for ever.
    }
}
