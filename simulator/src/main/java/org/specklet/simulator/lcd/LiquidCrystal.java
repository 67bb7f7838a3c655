package org.specklet.simulator.lcd;

import java.util.Arrays;
import org.specklet.simulator.FieldSource;
import org.specklet.simulator.dmd.LitCells;

/**
 * The cells of a twisted-nematic panel between its polarisers. The figures are typical of small TFTs, and not measured:
 * 35 ms to open and close again, a contrast of 300, and a flicker of 1% at a refresh of 60 Hz.
 */
final class LiquidCrystal implements FieldSource {
    private static final long REFRESH_NANOS = 16_666_667;

    /** Of the field. The light then rises from 10% to 90% in 25 ms, and falls back in 10 ms. */
    private static final double TIME_CONSTANT_NANOS = 9.5e6;

    private static final float LEAKED_FIELD = (float) Math.sqrt(1.0 / 300);
    private static final double FIELD_FLICKER = 0.005;

    private final LitCells cells;
    private final int panelRows;
    private final double timeConstantNanos;
    private final float[] from;
    private final float[] to;

    /** When the refresh reaches each row of cells with what was last written. */
    private final long[] startNanos;

    /** With no drive, every cell is open. {@code amplifierNanos} is the detectors' own time constant. */
    LiquidCrystal(LitCells cells, int panelRows, long amplifierNanos) {
        this.cells = cells;
        this.panelRows = panelRows;
        this.timeConstantNanos = TIME_CONSTANT_NANOS + amplifierNanos;
        this.to = new float[cells.cells()];
        Arrays.fill(to, 1);
        this.from = to.clone();
        this.startNanos = new long[(cells.cells() - 1) / cells.columns() + 1];
    }

    /** Drives each cell towards a level, from 0 for black to 1 for white. */
    void drive(long nanos, float[] levels) {
        unflickered(nanos, from);
        for (int cell = 0; cell < to.length; cell++) {
            to[cell] = LEAKED_FIELD + (1 - LEAKED_FIELD) * levels[cell];
        }
        for (int row = 0; row < startNanos.length; row++) {
            long phaseNanos = REFRESH_NANOS * (cells.top() + (long) row * cells.side()) / panelRows;
            startNanos[row] = nanos + Math.floorMod(phaseNanos - nanos, REFRESH_NANOS);
        }
    }

    @Override
    public void fieldsAt(long nanos, float[] fields) {
        unflickered(nanos, fields);
        float flicker = (float) (1 + FIELD_FLICKER * Math.sin(2 * Math.PI * (nanos % REFRESH_NANOS) / REFRESH_NANOS));
        for (int cell = 0; cell < fields.length; cell++) {
            fields[cell] *= flicker;
        }
    }

    private void unflickered(long nanos, float[] fields) {
        for (int row = 0, cell = 0; row < startNanos.length; row++) {
            float left = (float) Math.exp(-Math.max(0, nanos - startNanos[row]) / timeConstantNanos);
            for (int end = Math.min(to.length, cell + cells.columns()); cell < end; cell++) {
                fields[cell] = to[cell] + left * (from[cell] - to[cell]);
            }
        }
    }
}
