package org.specklet.simulator.chips;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.specklet.core.bus.Board;
import org.specklet.simulator.SimulatedPin;
import org.specklet.simulator.SpiChip;

/** A chain of 74HC595s (SCLS041) with RCLK on chip select. Bits enter at QA of the first chip and move towards QH. */
public final class Hc595Model implements SpiChip {
    /** The datasheet's limit at 2 V is 5 MHz and at 4.5 V 25 MHz; this lies between, for 3.3 V. */
    private static final int MAX_CLOCK_HZ = 15_000_000;

    private final CellBank cells;
    /** One byte a chip, QA in bit 0. They power up holding anything. */
    private final byte[] shifting;

    private final byte[] latched;
    private boolean enabled;

    /** Without {@code notEnable}, /OE is tied to ground. */
    public Hc595Model(CellBank cells, @Nullable SimulatedPin notEnable) {
        this.cells = cells;
        this.shifting = new byte[(cells.lines() + 7) / 8];
        Arrays.fill(shifting, (byte) 0xA6);
        this.latched = shifting.clone();
        this.enabled = notEnable == null;
        if (notEnable != null) {
            notEnable.onChange(high -> {
                enabled = !high;
                driveOutputs();
            });
        }
        driveOutputs();
    }

    @Override
    public Board.SpiMode mode() {
        return Board.SpiMode.MODE_0;
    }

    @Override
    public void exchange(byte[] sent, byte[] received, int offset, int length, int clockHz) {
        if (clockHz > MAX_CLOCK_HZ) {
            throw new IllegalStateException("74HC595: clocked at " + clockHz + " Hz");
        }
        int entering = Math.min(length, shifting.length);
        System.arraycopy(shifting, 0, shifting, entering, shifting.length - entering);
        for (int chip = 0; chip < entering; chip++) {
            shifting[chip] = sent[offset + length - 1 - chip];
        }
        System.arraycopy(shifting, 0, latched, 0, latched.length);
        driveOutputs();
    }

    private void driveOutputs() {
        for (int line = 0; line < cells.lines(); line++) {
            cells.set(line, enabled ? latched[line >> 3] >> (line & 7) & 1 : 0);
        }
        cells.linesChanged();
    }
}
