package org.specklet.core.medium;

import java.util.Arrays;

/**
 * Modes as real factors: Vν = Σ f fᵀ. A mode of one speckle grain has two, the real and imaginary parts of its
 * transmission row.
 *
 * @param factors indexed [factor][input][mode], so that loops over modes vectorise
 */
public record FactoredMedium(float[][][] factors) implements Medium {
    /** The factors of this many modes stay in the cache while one field after another passes over them. */
    private static final int BLOCK_MODES = 1024;

    public static FactoredMedium ofTransmission(float[][] real, float[][] imaginary) {
        return new FactoredMedium(new float[][][] {real, imaginary});
    }

    public int rank() {
        return factors.length;
    }

    @Override
    public int modes() {
        return factors[0][0].length;
    }

    @Override
    public int inputs() {
        return factors[0].length;
    }

    @Override
    public float intensity(int mode, byte[] fields) {
        float intensity = 0;
        for (float[][] factor : factors) {
            float amplitude = 0;
            for (int input = 0; input < fields.length; input++) {
                amplitude += fields[input] * factor[input][mode];
            }
            intensity += amplitude * amplitude;
        }
        return intensity;
    }

    @Override
    public void intensities(byte[][] fields, float[][] intensities) {
        float[] amplitudes = new float[modes()];
        for (int from = 0; from < amplitudes.length; from += BLOCK_MODES) {
            int to = Math.min(amplitudes.length, from + BLOCK_MODES);
            for (int row = 0; row < fields.length; row++) {
                Arrays.fill(intensities[row], from, to, 0);
                for (float[][] factor : factors) {
                    fillAmplitudes(factor, fields[row], amplitudes, from, to);
                    addSquares(amplitudes, intensities[row], from, to);
                }
            }
        }
    }

    @Override
    public float[] couplings(int mode) {
        int inputs = inputs();
        float[] couplings = new float[inputs * inputs];
        for (float[][] factor : factors) {
            for (int row = 0; row < inputs; row++) {
                for (int column = 0; column < inputs; column++) {
                    couplings[row * inputs + column] += factor[row][mode] * factor[column][mode];
                }
            }
        }
        return couplings;
    }

    @Override
    public Medium select(int[] modes) {
        float[][][] selected = new float[rank()][inputs()][modes.length];
        for (int factor = 0; factor < rank(); factor++) {
            for (int input = 0; input < inputs(); input++) {
                for (int i = 0; i < modes.length; i++) {
                    selected[factor][input][i] = factors[factor][input][modes[i]];
                }
            }
        }
        return new FactoredMedium(selected);
    }

    private static void fillAmplitudes(float[][] factor, byte[] fields, float[] amplitudes, int from, int to) {
        Arrays.fill(amplitudes, from, to, 0);
        int input = 0;
        for (; input + 3 < fields.length; input += 4) {
            addFour(factor, fields, input, amplitudes, from, to);
        }
        for (; input < fields.length; input++) {
            addScaled(factor[input], fields[input], amplitudes, from, to);
        }
    }

    /** Adds in the order of {@link #intensity}, so that both give the same bits. */
    private static void addFour(float[][] factor, byte[] fields, int first, float[] sums, int from, int to) {
        float[] a = factor[first];
        float[] b = factor[first + 1];
        float[] c = factor[first + 2];
        float[] d = factor[first + 3];
        float fieldA = fields[first];
        float fieldB = fields[first + 1];
        float fieldC = fields[first + 2];
        float fieldD = fields[first + 3];
        for (int i = from; i < to; i++) {
            sums[i] = sums[i] + fieldA * a[i] + fieldB * b[i] + fieldC * c[i] + fieldD * d[i];
        }
    }

    private static void addScaled(float[] values, float scale, float[] sums, int from, int to) {
        for (int i = from; i < to; i++) {
            sums[i] += scale * values[i];
        }
    }

    private static void addSquares(float[] values, float[] sums, int from, int to) {
        for (int i = from; i < to; i++) {
            sums[i] += values[i] * values[i];
        }
    }
}
