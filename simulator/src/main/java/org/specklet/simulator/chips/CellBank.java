package org.specklet.simulator.chips;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.specklet.core.pattern.Levels;
import org.specklet.simulator.Fault;
import org.specklet.simulator.Faults;
import org.specklet.simulator.SimulatedOptics;
import org.specklet.simulator.SimulatedPin;

/**
 * Shutters or liquid-crystal cells on logic lines. A high line is phase 0 or an open shutter. A ternary bank has N lines
 * for phase, then N for shutters. With a trigger, the cells take up their lines at its rising edge; without, at once.
 */
public final class CellBank {
    private final SimulatedOptics optics;
    private final Levels levels;
    private final Faults faults;
    private final boolean triggered;
    private final byte[] lines;
    private final byte[] fields;

    public CellBank(SimulatedOptics optics, Levels levels, @Nullable SimulatedPin trigger, Faults faults) {
        this.optics = optics;
        this.levels = levels;
        this.faults = faults;
        this.triggered = trigger != null;
        this.fields = new byte[optics.inputs()];
        this.lines = new byte[levels == Levels.TERNARY ? 2 * fields.length : fields.length];
        Arrays.fill(fields, (byte) (levels == Levels.PHASE ? -1 : 0));
        optics.show(fields);
        if (trigger != null) {
            trigger.onChange(high -> {
                if (high) {
                    takeUp();
                }
            });
        }
    }

    public int lines() {
        return lines.length;
    }

    /** Wires one line straight to a GPIO pin. */
    public void connect(int line, SimulatedPin wire) {
        wire.onChange(high -> {
            set(line, high ? 1 : 0);
            linesChanged();
        });
    }

    void set(int line, int bit) {
        lines[line] = (byte) bit;
    }

    void linesChanged() {
        if (!triggered) {
            takeUp();
        }
    }

    private void takeUp() {
        if (faults.active(Fault.TRIGGER_LOST)) {
            return;
        }
        boolean lags = faults.active(Fault.MASK_LAG);
        if (lags) {
            optics.show(fields);
        }
        for (int input = 0; input < fields.length; input++) {
            int field = levels == Levels.ON_OFF ? lines[input] : 2 * lines[input] - 1;
            fields[input] = (byte) (levels == Levels.TERNARY ? field * lines[fields.length + input] : field);
        }
        if (!lags) {
            optics.show(fields);
        }
    }
}
