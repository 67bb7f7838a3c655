package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.specklet.core.math.RowSource;
import org.specklet.core.math.Rows;
import org.specklet.core.model.Whitener;
import org.specklet.trainer.math.Cholesky;
import org.specklet.trainer.math.Draws;
import org.specklet.trainer.math.Vectors;

/** Finds how rows differ from their near neighbours of the same class, so that a distance can discount it. */
final class Whitening {
    /** The matrix grows with the square of the readings, and so many gain nothing from it. */
    private static final int MAX_FEATURES = 512;

    /** This share of the neighbours' mean variance is added to each direction, so that noise cannot rule the matrix. */
    private static final double SHRINKAGE = 0.1;

    /** Exact copies have no variance, so this much is added too. Features are near 1. */
    private static final double LEAST_VARIANCE = 1e-7;

    private static final int CENTRE_ROWS = 1000;

    private Whitening() {}

    static Whitener fit(Features features, int[] kept, NeighbourPairs pairs) {
        RowSource exact = features.exact();
        float[] other = new float[features.width()];
        float[] centre = new float[other.length];
        int[] sample = Draws.some(kept, CENTRE_ROWS, new SplittableRandom(1));
        for (int row : sample) {
            exact.fill(row, other);
            Rows.addScaled(other, 1f / sample.length, centre);
        }
        int count = pairs.rows().length;
        if (centre.length > MAX_FEATURES || count == 0) {
            return new Whitener(centre, new float[0][]);
        }
        RowSource live = features.source(Variation.NONE, new SplittableRandom(1));
        RowSource differences = (pair, difference) -> {
            exact.fill(pairs.rows()[pair], difference);
            live.fill(pairs.neighbours()[pair], other);
            Rows.addScaled(other, -1, difference);
        };
        return of(centre, differences, count, 1f / count, SHRINKAGE + (double) centre.length / count);
    }

    /** The whitener that the same rows would have given with only some of the features. */
    static Whitener restricted(Whitener whole, int[] used) {
        float[] centre = Rows.pick(whole.centre(), used);
        if (whole.matrix().length == 0) {
            return new Whitener(centre, whole.matrix());
        }
        Whitener uncentred = new Whitener(new float[whole.size()], whole.matrix());
        float[][] axes = new float[whole.size()][];
        for (int axis = 0; axis < axes.length; axis++) {
            float[] unit = new float[axes.length];
            unit[axis] = 1;
            axes[axis] = Rows.pick(undo(uncentred, unit), used);
        }
        return of(centre, RowSource.of(axes), axes.length, 1, 0);
    }

    /** Whitens the covariance that is {@code weight} times the sum of the vectors' outer products. */
    private static Whitener of(float[] centre, RowSource vectors, int count, float weight, double shrinkage) {
        float[][] sums = new float[centre.length][];
        Arrays.setAll(sums, feature -> new float[feature + 1]);
        float[] vector = new float[centre.length];
        for (int i = 0; i < count; i++) {
            vectors.fill(i, vector);
            for (int feature = 0; feature < vector.length; feature++) {
                Rows.addScaled(vector, weight * vector[feature], sums[feature]);
            }
        }
        double[][] covariance = Arrays.stream(sums).map(Vectors::widen).toArray(double[][]::new);
        double trace = Arrays.stream(covariance)
                .mapToDouble(row -> row[row.length - 1])
                .sum();
        double added = shrinkage * trace / centre.length + LEAST_VARIANCE;
        for (int feature = 0; feature < centre.length; feature++) {
            covariance[feature][feature] += added;
        }
        Cholesky factor = Cholesky.of(covariance);
        return new Whitener(centre, factor == null ? new float[0][] : factor.inverseColumns());
    }

    /** The features that a whitener turns into this output. */
    static float[] undo(Whitener whitener, float[] whitened) {
        float[] features = whitened.clone();
        float[] rest = whitened.clone();
        float[][] matrix = whitener.matrix();
        for (int feature = 0; feature < matrix.length; feature++) {
            features[feature] = rest[feature] / matrix[feature][feature];
            Rows.addScaled(matrix[feature], -features[feature], rest);
        }
        Rows.addScaled(whitener.centre(), 1, features);
        return features;
    }

    /** The same rows, whitened. */
    static RowSource apply(Whitener whitener, RowSource rows) {
        float[] features = new float[whitener.size()];
        return (row, whitened) -> {
            rows.fill(row, features);
            whitener.apply(features, whitened);
        };
    }
}
