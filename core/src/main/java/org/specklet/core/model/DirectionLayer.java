package org.specklet.core.model;

import java.util.Arrays;
import org.specklet.core.store.Document;

/**
 * Keeps only the direction in which the inputs differ from their centre, after evening out the ways in which neighbours
 * differ: the output is L⁻¹(in - centre), scaled to {@code radius}. Version 1 classifiers hold one.
 *
 * @param lower the lower triangular L, as [column][row]; empty for the identity
 */
public record DirectionLayer(float[] centre, float[][] lower, float radius) implements Layer {
    static final String TYPE = "direction";

    public DirectionLayer {
        int size = centre.length;
        if (size == 0
                || (lower.length != 0 && lower.length != size)
                || Arrays.stream(lower).anyMatch(column -> column.length != size)) {
            throw new IllegalArgumentException("a direction layer needs a centre, and a square matrix");
        }
    }

    @Override
    public int inputs() {
        return centre.length;
    }

    @Override
    public int units() {
        return centre.length;
    }

    @Override
    public boolean apply(float[] in, float[] out) {
        for (int i = 0; i < centre.length; i++) {
            out[i] = in[i] - centre[i];
        }
        for (int column = 0; column < lower.length; column++) {
            out[column] /= lower[column][column];
            subtractBelow(lower[column], column, out);
        }
        float squares = Float.MIN_NORMAL;
        for (int i = 0; i < centre.length; i++) {
            squares += out[i] * out[i];
        }
        float scale = radius / (float) Math.sqrt(squares);
        for (int i = 0; i < centre.length; i++) {
            out[i] *= scale;
        }
        return true;
    }

    private static void subtractBelow(float[] column, int diagonal, float[] values) {
        float solved = values[diagonal];
        for (int row = diagonal + 1; row < column.length; row++) {
            values[row] -= solved * column[row];
        }
    }

    @Override
    public Document toDocument() {
        return new Document()
                .put("type", TYPE)
                .put("centre", centre)
                .putRows("lower", lower)
                .put("radius", radius);
    }

    static DirectionLayer from(Document document) {
        float[] centre = document.floats("centre");
        return new DirectionLayer(
                centre,
                document.floats("lower").length == 0 ? new float[0][] : document.rows("lower", centre.length),
                document.decimal("radius"));
    }
}
