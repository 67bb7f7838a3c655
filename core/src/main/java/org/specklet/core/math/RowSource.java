package org.specklet.core.math;

/** Rows of equal width that are made as they are asked for, so that no table need hold them. One thread owns it, unless its maker says otherwise. */
@FunctionalInterface
public interface RowSource {
    void fill(int row, float[] into);

    static RowSource of(float[][] rows) {
        return (row, into) -> System.arraycopy(rows[row], 0, into, 0, into.length);
    }

    /** Its row i is this one's {@code rows[i]}. */
    default RowSource at(int[] rows) {
        return (row, into) -> fill(rows[row], into);
    }

    default float[][] toTable(int rows, int width) {
        float[][] table = new float[rows][width];
        for (int row = 0; row < rows; row++) {
            fill(row, table[row]);
        }
        return table;
    }
}
