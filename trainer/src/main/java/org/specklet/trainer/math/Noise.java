package org.specklet.trainer.math;

import java.util.SplittableRandom;
import org.specklet.core.math.Rows;

/**
 * Gaussian noise for whole rows. It copies spans from anywhere in one long pool, which is far quicker than drawing each
 * number. A table of whole rows would be weak in some directions, and training would learn to trust them.
 */
public final class Noise {
    private static final int SPAN = 64;
    private static final float[] POOL = gaussian(1, 1 << 15, 1, new SplittableRandom(1))[0];

    private final float[] drawn;
    private final SplittableRandom random;

    /** One thread owns it, and {@code random}. */
    public Noise(int width, SplittableRandom random) {
        this.random = random;
        drawn = new float[width];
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
        for (int first = 0; first < drawn.length; first += SPAN) {
            System.arraycopy(
                    POOL, random.nextInt(POOL.length - SPAN), drawn, first, Math.min(SPAN, drawn.length - first));
        }
        Rows.addScaled(drawn, random.nextBoolean() ? deviation : -deviation, row);
    }
}
