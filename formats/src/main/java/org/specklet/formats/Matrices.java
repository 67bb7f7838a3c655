package org.specklet.formats;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A plain matrix of numbers, from an array or from CSV whose header, if any, says nothing that matters. */
public final class Matrices {
    private Matrices() {}

    /** Row by row. A vector comes as one column. The names tell a header from a title. */
    public static double[][] read(String name, String... columnNames) {
        if (!ArrayFiles.isArray(name)) {
            try (Table table = Table.open(Path.of(name), columnNames)) {
                return rest(table);
            }
        }
        NumberArray array = new ArrayFile(name)
                .chooseNumbers(
                        "the numbers",
                        variable -> !variable.complex()
                                && variable.shape().length <= 2
                                && ArrayShapes.size(variable.shape()) > 1);
        int[] shape = array.shape();
        if (shape.length > 2) {
            throw array.refusal("has the shape " + array.shapeText() + ". Give a vector or a matrix.");
        }
        double[] values = array.toDoubles();
        int columns = shape.length == 2 ? shape[1] : 1;
        return IntStream.range(0, values.length / columns)
                .mapToObj(row -> Arrays.copyOfRange(values, row * columns, (row + 1) * columns))
                .toArray(double[][]::new);
    }

    public static double[][] transposed(double[][] matrix) {
        return IntStream.range(0, matrix[0].length)
                .mapToObj(column ->
                        Arrays.stream(matrix).mapToDouble(row -> row[column]).toArray())
                .toArray(double[][]::new);
    }

    private static double[][] rest(Table table) {
        List<double[]> rows = new ArrayList<>();
        for (Row row = table.next(); row != null; row = table.next()) {
            if (!rows.isEmpty() && row.size() != rows.get(0).length) {
                throw row.refusal("has " + row.size() + " values, but the first row has " + rows.get(0).length
                        + ". Give every row the same number.");
            }
            rows.add(IntStream.range(0, row.size()).mapToDouble(row::number).toArray());
        }
        if (rows.isEmpty()) {
            throw table.refusal("holds no numbers. Check the path.");
        }
        return rows.toArray(double[][]::new);
    }
}
