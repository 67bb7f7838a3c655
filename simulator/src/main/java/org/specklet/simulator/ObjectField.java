package org.specklet.simulator;

import java.util.Arrays;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Picture;

/** What an object multiplies the field by, row by row. It is as large as the square of cells, with clear air around. */
record ObjectField(int width, int height, float[] real, float[] imaginary) {

    static ObjectField ofPicture(Picture picture, ObjectSettings settings) {
        float[] brightness = picture.pixels();
        float[] real = new float[brightness.length];
        float[] imaginary = new float[brightness.length];
        for (int pixel = 0; pixel < brightness.length; pixel++) {
            double matter = 1 - brightness[pixel];
            double amplitude = Math.sqrt(Math.max(0, 1 - settings.absorption() * matter));
            real[pixel] = (float) (amplitude * Math.cos(settings.phaseRad() * matter));
            imaginary[pixel] = (float) (amplitude * Math.sin(settings.phaseRad() * matter));
        }
        return new ObjectField(picture.width(), picture.height(), real, imaginary);
    }

    /** A +1 passes light, and anything else blocks it. */
    static ObjectField ofPattern(Pattern pattern, int side) {
        float[] real = new float[side * side];
        for (int cell = 0; cell < real.length; cell++) {
            real[cell] = cell >= pattern.size() || pattern.get(cell) > 0 ? 1 : 0;
        }
        return new ObjectField(side, side, real, new float[real.length]);
    }

    /** The mean field in each square of a grid, with the object moved right and down by these shares of its size. */
    ObjectField onGrid(int side, double right, double down) {
        return new ObjectField(side, side, onGrid(real, 1, side, right, down), onGrid(imaginary, 0, side, right, down));
    }

    private float[] onGrid(float[] values, float air, int side, double right, double down) {
        return resampleAndTranspose(resampleAndTranspose(values, air, width, side, right), air, height, side, down);
    }

    private static float[] resampleAndTranspose(float[] values, float air, int from, int to, double shift) {
        int lines = values.length / from;
        float[] resampled = new float[lines * to];
        Arrays.fill(resampled, air);
        double span = (double) from / to;
        for (int square = 0; square < to; square++) {
            double start = square * span - shift * from;
            for (int pixel = (int) Math.max(0, start); pixel < Math.min(from, start + span); pixel++) {
                float share = (float) ((Math.min(start + span, pixel + 1) - Math.max(start, pixel)) / span);
                for (int line = 0; line < lines; line++) {
                    resampled[square * lines + line] += share * (values[line * from + pixel] - air);
                }
            }
        }
        return resampled;
    }
}
