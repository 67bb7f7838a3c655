package org.specklet.modulator.dmd;

/**
 * Square cells on a DMD, counted along rows: one for each input, or for each mode of a selector. Lengths are in mirrors.
 */
public record CellGrid(int dmdWidth, int dmdHeight, int left, int top, int cells, int columns, int side) {
    public int rows() {
        return (cells + columns - 1) / columns;
    }

    public int width() {
        return columns * side;
    }

    public int height() {
        return rows() * side;
    }

    public boolean fits() {
        return left >= 0 && top >= 0 && left + width() <= dmdWidth && top + height() <= dmdHeight;
    }

    /** Room for the mirrors under the grid, row by row. */
    int[] newCanvas() {
        return new int[width() * height()];
    }

    /** Where a row of a cell's mirrors starts on a canvas. */
    int canvasIndex(int cell, int rowInCell) {
        return (cell / columns * side + rowInCell) * width() + cell % columns * side;
    }

    /** Starts a {@link MirrorFrames#key}, so that moving the grid changes every key. */
    long key() {
        long key = mix(mix(0, dmdWidth), dmdHeight);
        return mix(mix(mix(mix(key, left), top), columns), side);
    }

    static long mix(long key, int value) {
        long mixed = (key + value + 1) * 0x9E3779B97F4A7C15L;
        return mixed ^ mixed >>> 29;
    }
}
