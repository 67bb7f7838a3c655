package org.specklet.modulator.dmd;

import org.specklet.core.pattern.Levels;
import org.specklet.modulator.CellGrid;

/**
 * Fields as mirrors. An on/off cell is wholly on or off. A phase cell is made of superpixels, each a column of four
 * mirrors. An iris passes the diffraction order in which each row lags the one above by a quarter wave, so lighting the
 * upper two rows or the lower two gives opposite phases.
 */
public final class PatternFrames implements MirrorFrames {
    public static final int SUPERPIXEL_ROWS = 4;

    private final CellGrid grid;
    private final Levels levels;
    private byte[][] fields = new byte[0][];
    private int count;

    public PatternFrames(CellGrid grid, Levels levels) {
        this.grid = grid;
        this.levels = levels;
    }

    /** Becomes a view of the first {@code count} rows. */
    public PatternFrames of(byte[][] fields, int count) {
        this.fields = fields;
        this.count = count;
        return this;
    }

    Levels levels() {
        return levels;
    }

    @Override
    public CellGrid grid() {
        return grid;
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public long key(int frame) {
        long key = CellGrid.mix(grid.key(), levels.hasPhase() ? 1 : 0);
        for (byte field : fields[frame]) {
            key = CellGrid.mix(key, field);
        }
        return key;
    }

    @Override
    public void paint(int frame, int[] canvas, int bit) {
        for (int cell = 0; cell < grid.cells(); cell++) {
            for (int row = 0; row < grid.side(); row++) {
                int phase = !levels.hasPhase() || row % SUPERPIXEL_ROWS < SUPERPIXEL_ROWS / 2 ? 1 : -1;
                if (fields[frame][cell] == phase) {
                    int first = grid.canvasIndex(cell, row);
                    int end = first + grid.side();
                    for (int mirror = first; mirror < end; mirror++) {
                        canvas[mirror] |= bit;
                    }
                }
            }
        }
    }
}
