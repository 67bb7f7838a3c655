package org.specklet.cli.memories;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.specklet.core.InputException;
import org.specklet.core.model.Threshold;
import org.specklet.formats.ArrayFiles;
import org.specklet.formats.Matrices;
import org.specklet.formats.Row;
import org.specklet.formats.Table;

/** A lab's thresholds: plain numbers, or CSV with a threshold (or lower and upper) and perhaps memory, inverted and margin. */
final class ThresholdsFile {
    private static final String[] LOWER = {"threshold", "thresholds", "lower"};

    private ThresholdsFile() {}

    /** One for each of {@code memories}, divided by {@code fullScale}. A single one that names no memory serves all. */
    static List<Threshold> read(String source, List<Integer> memories, double fullScale) {
        List<Threshold> thresholds = null;
        if (!ArrayFiles.isArray(source)) {
            try (Table table = Table.open(Path.of(source), "memory", "threshold", "lower", "upper")) {
                thresholds = table.header().isEmpty() ? null : named(table, memories, fullScale);
            }
        }
        if (thresholds == null) {
            double[][] matrix = Matrices.read(source);
            if (matrix.length > 1 && matrix[0].length > 1) {
                throw new InputException(
                        source
                                + ": has several rows and columns. Give one number a memory, or name the columns memory,threshold.");
            }
            thresholds = Arrays.stream(matrix)
                    .flatMapToDouble(Arrays::stream)
                    .mapToObj(value -> Threshold.above((float) (value / fullScale)))
                    .toList();
        }
        if (thresholds.size() != 1 && thresholds.size() != memories.size()) {
            throw new InputException(source + ": has " + thresholds.size() + " thresholds for " + memories.size()
                    + " memories. Give one for each, or one for all.");
        }
        return thresholds.size() == 1 ? Collections.nCopies(memories.size(), thresholds.get(0)) : thresholds;
    }

    private static List<Threshold> named(Table table, List<Integer> memories, double fullScale) {
        int memory = table.column("memory");
        int upper = table.column("upper");
        int lower = upper < 0 ? table.requireColumn(LOWER) : table.column(LOWER);
        int inverted = table.column("inverted");
        int margin = table.column("margin");
        Map<Integer, Threshold> byMemory = new TreeMap<>();
        for (Row row : table.rows()) {
            double low = upper < 0 ? row.number(lower) : numberOr(row, lower, Double.NEGATIVE_INFINITY);
            double high = numberOr(row, upper, Double.POSITIVE_INFINITY);
            double band = numberOr(row, margin, 0);
            if (low > high || band < 0) {
                throw row.refusal("lower must not be above upper, nor the margin below 0. Correct it.");
            }
            Threshold threshold = new Threshold(
                    (float) (low / fullScale), (float) (high / fullScale), numberOr(row, inverted, 0) != 0, (float)
                            (band / fullScale));
            if (byMemory.put(memory < 0 ? byMemory.size() : row.integer(memory), threshold) != null) {
                throw row.refusal("this memory has a threshold already. Keep one; a window has lower and upper.");
            }
        }
        if (memory >= 0 && !List.copyOf(byMemory.keySet()).equals(memories)) {
            throw table.refusal("does not number the same memories as the weights do. Give one row for each.");
        }
        return List.copyOf(byMemory.values());
    }

    private static double numberOr(Row row, int column, double otherwise) {
        return row.text(column).isEmpty() ? otherwise : row.number(column);
    }
}
