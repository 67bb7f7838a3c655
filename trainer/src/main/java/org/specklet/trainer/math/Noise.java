package org.specklet.trainer.math;

import java.util.SplittableRandom;
import org.specklet.core.math.Rows;

/** Gaussian noise for whole rows. It adds two rows of a fixed table, which is far quicker than drawing each number. */
public final class Noise {
    private static final int TABLE_FLOATS = 1 << 15;
    private static final int MIN_TABLE_ROWS = 16;

    private final float[][] table;
    private final SplittableRandom random;

    /** One thread owns it, and {@code random}. */
    public Noise(int width, SplittableRandom random) {
        this.random = random;
        table = gaussian(Math.max(MIN_TABLE_ROWS, TABLE_FLOATS / width), width, 1, random);
    }

    public static float[][] gaussian(int rows, int columns, double deviation, SplittableRandom random) {
        float[][] values = new float[rows][columns];
        for (float[] row : values) {
            for (int column = 0; column < columns; column++) {
                row[column] = (float) (deviation * random.nextGaussian());
            }
        }
        return values;
    }

    public void add(float deviation, float[] row) {
        float each = deviation / (float) Math.sqrt(2);
        int first = random.nextInt(table.length);
        int second = (first + random.nextInt(1, table.length)) % table.length;
        Rows.addScaled(table[first], random.nextBoolean() ? each : -each, row);
        Rows.addScaled(table[second], random.nextBoolean() ? each : -each, row);
    }
}
