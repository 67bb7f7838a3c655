package org.specklet.trainer.math;

import java.util.Arrays;
import org.specklet.core.pattern.Pattern;

/** Small dense algebra in double precision. A square matrix is stored row by row. */
public final class Vectors {
    private Vectors() {}

    public static double dot(double[] a, double[] b) {
        return dot(a, 0, b, b.length);
    }

    /** Four sums, because the JIT will not reorder one and each addition would wait for the last. */
    public static double dot(double[] a, int offset, double[] b, int length) {
        double s0 = 0;
        double s1 = 0;
        double s2 = 0;
        double s3 = 0;
        int i = 0;
        for (; i < length - 3; i += 4) {
            s0 += a[offset + i] * b[i];
            s1 += a[offset + i + 1] * b[i + 1];
            s2 += a[offset + i + 2] * b[i + 2];
            s3 += a[offset + i + 3] * b[i + 3];
        }
        for (; i < length; i++) {
            s0 += a[offset + i] * b[i];
        }
        return (s0 + s1) + (s2 + s3);
    }

    public static void addScaled(double[] values, double scale, double[] sums) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += scale * values[i];
        }
    }

    /** Scales to length 1, unless it is zero, and gives the length that it had. */
    public static double normalise(double[] vector) {
        double length = Math.sqrt(dot(vector, vector));
        double scale = length > 0 ? 1 / length : 0;
        for (int i = 0; i < vector.length; i++) {
            vector[i] *= scale;
        }
        return length;
    }

    public static double[] times(double[] matrix, double[] vector) {
        double[] product = new double[vector.length];
        for (int row = 0; row < product.length; row++) {
            product[row] = dot(matrix, row * vector.length, vector, vector.length);
        }
        return product;
    }

    public static double[] widen(float[] values) {
        double[] wide = new double[values.length];
        for (int i = 0; i < wide.length; i++) {
            wide[i] = values[i];
        }
        return wide;
    }

    public static double[] of(Pattern pattern) {
        double[] values = new double[pattern.size()];
        Arrays.setAll(values, pattern::get);
        return values;
    }

    public static double sum(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        return sum;
    }

    /** Adds {@code scale} times the outer product of a vector with itself. */
    public static void addOuter(double[] matrix, double scale, double[] vector) {
        for (int row = 0; row < vector.length; row++) {
            double scaled = scale * vector[row];
            for (int column = 0; column < vector.length; column++) {
                matrix[row * vector.length + column] += scaled * vector[column];
            }
        }
    }
}
