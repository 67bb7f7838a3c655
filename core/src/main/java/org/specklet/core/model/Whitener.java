package org.specklet.core.model;

import java.util.Arrays;
import org.specklet.core.math.Rows;
import org.specklet.core.store.Document;

/**
 * Centres features and evens out the ways in which rows of one class differ. Its matrix is triangular, so each output
 * depends on no later feature, and the first exposures can be judged alone.
 *
 * @param matrix as [feature][output], zero below the diagonal; empty for the identity
 */
public record Whitener(float[] centre, float[][] matrix) {
    public Whitener {
        int size = centre.length;
        if (size == 0
                || (matrix.length != 0 && matrix.length != size)
                || Arrays.stream(matrix).anyMatch(row -> row.length != size)) {
            throw new IllegalArgumentException("a whitener needs a centre, and a square matrix");
        }
    }

    public int size() {
        return centre.length;
    }

    /** Whitens a whole cycle. It leaves {@code features} centred. */
    public float[] apply(float[] features, float[] whitened) {
        Arrays.fill(whitened, 0);
        add(features, 0, size(), whitened);
        return whitened;
    }

    /** Centres some features in place, and adds their part. Outputs before {@code to} are then final. */
    void add(float[] features, int from, int to, float[] whitened) {
        for (int i = from; i < to; i++) {
            features[i] -= centre[i];
        }
        if (matrix.length == 0) {
            System.arraycopy(features, from, whitened, from, to - from);
        } else {
            Rows.addCombination(matrix, features, 1, from, to, whitened);
        }
    }

    Document toDocument() {
        return new Document().put("centre", centre).putRows("matrix", matrix);
    }

    static Whitener from(Document document) {
        float[] centre = document.floats("centre");
        return new Whitener(
                centre,
                document.floats("matrix").length == 0 ? new float[0][] : document.rows("matrix", centre.length));
    }
}
