package org.specklet.modulator;

/**
 * Square cells on a panel or a DMD, counted along rows: one for each input, or for each mode of a selector. Lengths
 * are in pixels or mirrors.
 */
public record CellGrid(int arrayWidth, int arrayHeight, int left, int top, int cells, int columns, int side) {
    public static CellGrid centred(int arrayWidth, int arrayHeight, int cells, int columns, int side) {
        CellGrid cornered = new CellGrid(arrayWidth, arrayHeight, 0, 0, cells, columns, side);
        return cornered.at((arrayWidth - cornered.width()) / 2, (arrayHeight - cornered.height()) / 2);
    }

    /** The same cells, with their corner elsewhere. */
    public CellGrid at(int newLeft, int newTop) {
        return new CellGrid(arrayWidth, arrayHeight, newLeft, newTop, cells, columns, side);
    }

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
        return left >= 0 && top >= 0 && left + width() <= arrayWidth && top + height() <= arrayHeight;
    }

    /** Room for the mirrors under the grid, row by row. */
    public int[] newCanvas() {
        return new int[width() * height()];
    }

    /** Where a row of a cell's mirrors starts on a canvas. */
    public int canvasIndex(int cell, int rowInCell) {
        return (cell / columns * side + rowInCell) * width() + cell % columns * side;
    }

    /** Starts the hash of a frame, so that moving the grid changes every key. */
    public long key() {
        long key = mix(mix(0, arrayWidth), arrayHeight);
        return mix(mix(mix(mix(key, left), top), columns), side);
    }

    public static long mix(long key, int value) {
        long mixed = (key + value + 1) * 0x9E3779B97F4A7C15L;
        return mixed ^ mixed >>> 29;
    }
}
