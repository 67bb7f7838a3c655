package org.specklet.trainer.math;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/** The largest eigenvalue of a symmetric matrix, and its unit eigenvector, by Lanczos iteration. */
public record Eigenpair(double value, double[] vector) {
    private static final double TOLERANCE = 1e-9;
    private static final int STEPS_PER_CHECK = 4;
    private static final int BISECTIONS = 50;

    public static Eigenpair top(double[] matrix, int size) {
        return top(vector -> Vectors.times(matrix, vector), anyDirection(size));
    }

    /** A start that no eigenvector is likely to be orthogonal to. */
    public static double[] anyDirection(int size) {
        return new SplittableRandom(size).doubles(size, -1, 1).toArray();
    }

    /** A start near the answer saves steps. */
    public static Eigenpair top(UnaryOperator<double[]> matrix, double[] start) {
        int size = start.length;
        double[][] basis = new double[size][];
        double[] diagonal = new double[size];
        double[] beside = new double[size];
        double[] next = start.clone();
        Vectors.normalise(next);
        double scale = 0;
        for (int steps = 1; ; steps++) {
            int last = steps - 1;
            basis[last] = next;
            next = matrix.apply(next);
            diagonal[last] = Vectors.dot(next, basis[last]);
            for (int earlier = last; earlier >= 0; earlier--) {
                Vectors.addScaled(basis[earlier], -Vectors.dot(next, basis[earlier]), next);
            }
            beside[last] = Vectors.normalise(next);
            scale = Math.max(scale, Math.abs(diagonal[last]) + beside[last]);
            boolean exhausted = steps == size || !(beside[last] > TOLERANCE * scale);
            if (exhausted || steps % STEPS_PER_CHECK == 0) {
                Eigenpair small = ofTridiagonal(diagonal, beside, steps, scale);
                if (exhausted || beside[last] * Math.abs(small.vector[last]) <= TOLERANCE * scale) {
                    double[] vector = new double[size];
                    for (int step = 0; step < steps; step++) {
                        Vectors.addScaled(basis[step], small.vector[step], vector);
                    }
                    return new Eigenpair(small.value, vector);
                }
            }
        }
    }

    /** Bisects for the least μ at which μ - T is positive definite, then runs inverse iteration there. */
    private static Eigenpair ofTridiagonal(double[] diagonal, double[] beside, int size, double scale) {
        if (size == 1) {
            return new Eigenpair(diagonal[0], new double[] {1});
        }
        double[] pivots = new double[size];
        double low = diagonal[0];
        double high = 3 * scale;
        for (int bisection = 0; bisection < BISECTIONS; bisection++) {
            double middle = (low + high) / 2;
            if (factor(middle, diagonal, beside, pivots)) {
                high = middle;
            } else {
                low = middle;
            }
        }
        factor(high, diagonal, beside, pivots);
        double[] vector = new double[size];
        Arrays.fill(vector, 1);
        for (int pass = 0; pass < 2; pass++) {
            for (int i = 1; i < size; i++) {
                vector[i] += beside[i - 1] / pivots[i - 1] * vector[i - 1];
            }
            for (int i = size - 1; i >= 0; i--) {
                vector[i] = (vector[i] + (i + 1 < size ? beside[i] * vector[i + 1] : 0)) / pivots[i];
            }
            Vectors.normalise(vector);
        }
        return new Eigenpair(high, vector);
    }

    private static boolean factor(double shift, double[] diagonal, double[] beside, double[] pivots) {
        for (int i = 0; i < pivots.length; i++) {
            pivots[i] = shift - diagonal[i] - (i == 0 ? 0 : beside[i - 1] * beside[i - 1] / pivots[i - 1]);
            if (!(pivots[i] > 0)) {
                return false;
            }
        }
        return true;
    }
}
