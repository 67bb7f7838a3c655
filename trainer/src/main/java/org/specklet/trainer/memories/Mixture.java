package org.specklet.trainer.memories;

import org.jspecify.annotations.Nullable;
import org.specklet.core.pattern.Pattern;
import org.specklet.trainer.math.Cholesky;
import org.specklet.trainer.math.Eigenpair;
import org.specklet.trainer.math.Vectors;

/** J = Σ λV while a search changes λ, with its top eigenvector measured against the wanted pattern. */
final class Mixture {
    /** The next eigenvalue must lie this share below the top one, or rounding could decide what is recalled. */
    private static final double MIN_GAP = 1e-3;

    private final Subspace space;
    private final double[] wanted;
    private final int[] levels;
    private final double[] operator;
    private Eigenpair top;
    private double orientation = 1;

    Mixture(Subspace space, Pattern pattern) {
        this.space = space;
        wanted = Vectors.of(pattern);
        levels = new int[space.modes()];
        operator = new double[space.size() * space.size()];
        top = new Eigenpair(0, Eigenpair.anyDirection(space.size()));
    }

    /** Takes new levels. Gives each pixel's margin: about 1 in size, and positive where the pixel is right. */
    double[] margins(int[] next) {
        for (int mode = 0; mode < levels.length; mode++) {
            if (next[mode] != levels[mode]) {
                Vectors.addScaled(space.matrix(mode), next[mode] - levels[mode], operator);
                levels[mode] = next[mode];
            }
        }
        // The last eigenvector alone may have become a lesser one, which Lanczos would never leave.
        double[] start = top.vector().clone();
        Vectors.addScaled(Eigenpair.anyDirection(start.length), 1e-3, start);
        top = Eigenpair.top(vector -> Vectors.times(operator, vector), start);
        orientation = Vectors.dot(space.toInputs(top.vector()), wanted) < 0 ? -1 : 1;
        return asMargins(top.vector());
    }

    /**
     * How the margins move when a mode gains one level, by first-order perturbation: dv = (μ - J)⁺ V v.
     *
     * @return indexed [mode][pixel]; null if the top eigenvalue does not stand clear of the next
     */
    double @Nullable [][] slopes() {
        int size = space.size();
        double[] vector = top.vector();
        double[][] shifted = new double[size][];
        for (int row = 0; row < size; row++) {
            shifted[row] = new double[row + 1];
            for (int column = 0; column <= row; column++) {
                shifted[row][column] = top.value() * vector[row] * vector[column] - operator[row * size + column];
            }
            shifted[row][row] += top.value() * (1 - MIN_GAP);
        }
        Cholesky solver = Cholesky.of(shifted);
        if (solver == null) {
            return null;
        }
        double[][] slopes = new double[levels.length][];
        for (int mode = 0; mode < slopes.length; mode++) {
            double[] push = Vectors.times(space.matrix(mode), vector);
            Vectors.addScaled(vector, -Vectors.dot(push, vector), push);
            solver.solve(push);
            slopes[mode] = asMargins(push);
        }
        return slopes;
    }

    private double[] asMargins(double[] vector) {
        double[] values = space.toInputs(vector);
        double scale = orientation * Math.sqrt(wanted.length);
        double[] margins = new double[wanted.length];
        for (int pixel = 0; pixel < margins.length; pixel++) {
            margins[pixel] = scale * wanted[pixel] * values[pixel];
        }
        return margins;
    }
}
