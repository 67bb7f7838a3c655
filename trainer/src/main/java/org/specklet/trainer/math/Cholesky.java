package org.specklet.trainer.math;

import org.jspecify.annotations.Nullable;

/** Solves symmetric positive definite systems. It needs no library, so a device can heal with it. */
public final class Cholesky {
    private final double[][] lower;

    private Cholesky(double[][] lower) {
        this.lower = lower;
    }

    /** Factors in place, reading only the lower triangle. Null if the matrix is not positive definite. */
    public static @Nullable Cholesky of(double[][] matrix) {
        for (int row = 0; row < matrix.length; row++) {
            double[] values = matrix[row];
            for (int column = 0; column < row; column++) {
                values[column] =
                        (values[column] - Vectors.dot(matrix[column], 0, values, column)) / matrix[column][column];
            }
            double pivot = values[row] - Vectors.dot(values, 0, values, row);
            if (!(pivot > 0)) {
                return null;
            }
            values[row] = Math.sqrt(pivot);
        }
        return new Cholesky(matrix);
    }

    /** Replaces the right-hand side by the solution. */
    public void solve(double[] values) {
        for (int row = 0; row < lower.length; row++) {
            values[row] = (values[row] - Vectors.dot(lower[row], 0, values, row)) / lower[row][row];
        }
        for (int row = lower.length - 1; row >= 0; row--) {
            double[] factors = lower[row];
            double solved = values[row] / factors[row];
            values[row] = solved;
            for (int column = 0; column < row; column++) {
                values[column] -= solved * factors[column];
            }
        }
    }

    /** L⁻¹, as [column][row]. */
    public float[][] inverseColumns() {
        float[][] columns = new float[lower.length][lower.length];
        for (int column = 0; column < lower.length; column++) {
            double[] solved = new double[lower.length];
            for (int row = column; row < lower.length; row++) {
                solved[row] = ((row == column ? 1 : 0) - Vectors.dot(lower[row], 0, solved, row)) / lower[row][row];
                columns[column][row] = (float) solved[row];
            }
        }
        return columns;
    }
}
