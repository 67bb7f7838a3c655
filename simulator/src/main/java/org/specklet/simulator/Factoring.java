package org.specklet.simulator;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.specklet.core.medium.Medium;

/** Finds the transmission rows behind measured coupling matrices, since drift acts on fields. */
final class Factoring {
    private static final int MAX_RANK = 16;
    private static final int ITERATIONS = 60;
    /** Factors weaker than this share of the strongest are taken for the measurement's noise. */
    private static final double WEAKEST = 0.15;

    private Factoring() {}

    static float[][][] factors(Medium medium, int modes) {
        List<float[][]> factors = new ArrayList<>();
        int inputs = medium.inputs();
        SplittableRandom random = new SplittableRandom(0);
        for (int mode = 0; mode < modes; mode++) {
            float[] matrix = medium.couplings(mode);
            double strongest = 0;
            for (int rank = 0; rank < Math.min(MAX_RANK, inputs); rank++) {
                double[] vector = random.doubles(inputs, -1, 1).toArray();
                double value = dominant(matrix, vector);
                strongest = Math.max(strongest, value);
                if (value <= 0 || (rank >= 2 && value < WEAKEST * strongest)) {
                    break;
                }
                if (rank == factors.size()) {
                    // A speckle grain has a real and an imaginary part.
                    factors.add(new float[inputs][modes]);
                    factors.add(new float[inputs][modes]);
                }
                for (int row = 0; row < inputs; row++) {
                    factors.get(rank)[row][mode] = (float) (vector[row] * Math.sqrt(value));
                    for (int column = 0; column < inputs; column++) {
                        matrix[row * inputs + column] -= (float) (value * vector[row] * vector[column]);
                    }
                }
            }
        }
        return factors.toArray(float[][][]::new);
    }

    /** Power iteration: leaves the dominant eigenvector in {@code vector}, and returns its eigenvalue. */
    private static double dominant(float[] matrix, double[] vector) {
        int size = vector.length;
        double value = 0;
        for (int iteration = 0; iteration < ITERATIONS; iteration++) {
            double[] product = new double[size];
            double squares = Double.MIN_NORMAL;
            value = 0;
            for (int row = 0; row < size; row++) {
                for (int column = 0; column < size; column++) {
                    product[row] += matrix[row * size + column] * vector[column];
                }
                squares += product[row] * product[row];
                value += product[row] * vector[row];
            }
            for (int row = 0; row < size; row++) {
                vector[row] = product[row] / Math.sqrt(squares);
            }
        }
        return value;
    }
}
