package org.specklet.core.medium;

import java.util.Arrays;

/**
 * Modes as full coupling matrices, which hold at any rank.
 *
 * @param matrices one a mode, row by row
 */
public record MatrixMedium(int inputs, float[][] matrices) implements Medium {
    @Override
    public int modes() {
        return matrices.length;
    }

    @Override
    public float intensity(int mode, byte[] fields) {
        float[] matrix = matrices[mode];
        float intensity = 0;
        for (int row = 0; row < inputs; row++) {
            float sum = 0;
            for (int column = 0; column < inputs; column++) {
                sum += matrix[row * inputs + column] * fields[column];
            }
            intensity += sum * fields[row];
        }
        return Math.max(0, intensity);
    }

    @Override
    public void intensities(byte[][] fields, float[][] intensities) {
        for (int mode = 0; mode < matrices.length; mode++) {
            for (int row = 0; row < fields.length; row++) {
                intensities[row][mode] = intensity(mode, fields[row]);
            }
        }
    }

    @Override
    public float[] couplings(int mode) {
        return matrices[mode].clone();
    }

    @Override
    public Medium select(int[] modes) {
        return new MatrixMedium(
                inputs, Arrays.stream(modes).mapToObj(mode -> matrices[mode]).toArray(float[][]::new));
    }
}
