package org.specklet.simulator.dmd;

/** Where the optics put the beams on a DMD or a panel: square cells, counted along rows, in mirrors or pixels. */
public record LitCells(int left, int top, int cells, int columns, int side) {
    /** Hears how many mirrors are on in one row of a cell. */
    @FunctionalInterface
    interface CellSink {
        void accept(int cell, int rowInCell, int mirrorsOn);
    }

    int width() {
        return columns * side;
    }

    int height() {
        return (cells + columns - 1) / columns * side;
    }

    void tally(Mirrors mirrors, CellSink sink) {
        mirrors.forEachRun((x, y, length) -> {
            int end = Math.min(x + length - left, width());
            for (int from = Math.max(0, x - left); y >= top && from < end; from = (from / side + 1) * side) {
                int cell = (y - top) / side * columns + from / side;
                if (cell < cells) {
                    sink.accept(cell, (y - top) % side, Math.min(end, (from / side + 1) * side) - from);
                }
            }
        });
    }
}
