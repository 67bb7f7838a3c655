package org.specklet.core.pattern;

/** A grey picture: brightness from 0 (black) to 1 (white), row by row. */
public record Picture(int width, int height, float[] pixels) {
    public Picture {
        if (width < 1 || height < 1 || pixels.length != (long) width * height) {
            throw new IllegalArgumentException("a picture needs width × height pixels");
        }
    }

    /** The mean brightness of each cell of a grid, with every pixel weighted by the share of it that lies there. */
    public float[] scaled(int columns, int rows) {
        return scaleAndTranspose(scaleAndTranspose(pixels, width, columns), height, rows);
    }

    private static float[] scaleAndTranspose(float[] values, int from, int to) {
        int lines = values.length / from;
        float[] scaled = new float[lines * to];
        for (int line = 0; line < lines; line++) {
            for (int cell = 0; cell < to; cell++) {
                // In units that make a pixel `to` long and a cell `from` long, so that overlaps are exact.
                long start = (long) cell * from;
                long end = start + from;
                double sum = 0;
                for (long pixel = start / to; pixel * to < end; pixel++) {
                    long overlap = Math.min(end, (pixel + 1) * to) - Math.max(start, pixel * to);
                    sum += (double) overlap * values[line * from + (int) pixel];
                }
                scaled[cell * lines + line] = (float) (sum / from);
            }
        }
        return scaled;
    }
}
