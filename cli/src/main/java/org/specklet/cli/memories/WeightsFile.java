package org.specklet.cli.memories;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.model.Labels;
import org.specklet.formats.ArrayFiles;
import org.specklet.formats.CsvOutput;
import org.specklet.formats.Matrices;
import org.specklet.formats.Row;
import org.specklet.formats.Table;
import org.specklet.trainer.memories.Memory;
import org.tinylog.Logger;

/** Memories on disk: rows of memory, mode (or a pixel's row and column) and weight, with a label if there is one. */
public final class WeightsFile {
    private static final String[] WEIGHT = {"weight", "weights", "lambda", "λ"};
    private static final String[] MODE = {"mode", "modes", "pixel"};
    private static final String[] NAMES = {"memory", "mode", "weight", "lambda", "label", "column"};

    private final String source;
    private final int modes;
    private final int frameWidth;
    private final int origin;
    private final Map<Integer, Draft> drafts = new TreeMap<>();

    private static final class Draft {
        final IntStream.Builder modes = IntStream.builder();
        final DoubleStream.Builder weights = DoubleStream.builder();

        @Nullable
        String label;
    }

    /** {@code frameWidth} is 0 where modes are not pixels. With {@code oneBased}, modes, rows and columns count from 1. */
    WeightsFile(String source, int modes, int frameWidth, boolean oneBased) {
        this.source = source;
        this.modes = modes;
        this.frameWidth = frameWidth;
        this.origin = oneBased ? 1 : 0;
    }

    public static void write(Path file, List<Memory> memories) {
        boolean labelled = memories.stream().anyMatch(memory -> memory.label() != null);
        int columns = labelled ? 4 : 3;
        CsvOutput.write(file, csv -> {
            csv.row(List.of("memory", "mode", "weight", "label").subList(0, columns));
            for (int index = 0; index < memories.size(); index++) {
                Memory memory = memories.get(index);
                for (int i = 0; i < memory.modes().length; i++) {
                    csv.row(List.of(
                                    index,
                                    memory.modes()[i],
                                    memory.weights()[i],
                                    requireNonNullElse(memory.label(), ""))
                            .subList(0, columns));
                }
            }
        });
    }

    /** Whether a CSV file's header names weights. */
    public static boolean recognises(Path file) {
        try (Table table = Table.open(file, NAMES)) {
            return table.column(WEIGHT) >= 0;
        }
    }

    /** The memories of a file, by their numbers, with no bench to check them against. */
    public static Map<Integer, Memory> read(Path file) {
        return new WeightsFile(file.toString(), Integer.MAX_VALUE, 1 << 15, false).read();
    }

    /** The memories by the numbers that the file gives them. */
    Map<Integer, Memory> read() {
        if (!ArrayFiles.isArray(source)) {
            try (Table table = Table.open(Path.of(source), NAMES)) {
                if (table.header().size() > 1) {
                    readNamed(table);
                    return memories();
                }
            }
        }
        readMatrix(Matrices.read(source, NAMES));
        return memories();
    }

    /** For modes and weights that are kept as two matrices of one shape, a row for each memory. */
    Map<Integer, Memory> readWithModes(String modeSource) {
        double[][] weights = asRows(Matrices.read(source));
        double[][] lists = asRows(Matrices.read(modeSource));
        if (weights.length != lists.length || weights[0].length != lists[0].length) {
            throw new InputException(source + ": is " + weights.length + "×" + weights[0].length + ", and " + modeSource
                    + " is " + lists.length + "×" + lists[0].length
                    + ". Give a weight for each mode, and a row for each memory.");
        }
        remark("read as " + lists.length + " memories of " + lists[0].length + " modes, a memory a row");
        for (int memory = 0; memory < lists.length; memory++) {
            for (int i = 0; i < lists[memory].length; i++) {
                add(
                        memory + origin,
                        index(lists[memory][i], modes, "mode", placeIn(modeSource, memory)),
                        weights[memory][i]);
            }
        }
        return memories();
    }

    private static double[][] asRows(double[][] matrix) {
        return matrix[0].length > 1 ? matrix : Matrices.transposed(matrix);
    }

    private void readNamed(Table table) {
        int memory = table.column("memory");
        int weight = table.requireColumn(WEIGHT);
        int label = table.column("label", "class");
        boolean pixels = table.column(MODE) < 0 && table.column("row") >= 0;
        int first = pixels ? table.requireColumn("row") : table.requireColumn(MODE);
        int column = pixels ? table.requireColumn("column", "col") : -1;
        for (Row row = table.next(); row != null; row = table.next()) {
            int mode = pixels
                    ? pixel(row.integer(first), row.integer(column), row::refusal)
                    : index(row.integer(first), modes, "mode", row::refusal);
            Draft draft = add(memory < 0 ? origin : row.integer(memory), mode, row.number(weight));
            String name = row.label(label);
            if (name != null && draft.label != null && !Labels.same(name, draft.label)) {
                throw row.refusal(label, "this memory has another label in an earlier row. Give each memory one.");
            }
            draft.label = draft.label != null ? draft.label : name;
        }
    }

    private void readMatrix(double[][] rows) {
        int width = rows[0].length;
        boolean listed = width >= 2 && width <= 4 && ((rows.length != modes && width != modes) || listsModes(rows));
        if (listed && width != modes) {
            remark("read as rows of "
                    + List.of("mode", "memory, mode", "memory, row, column").get(width - 2) + " and weight");
            readList(rows);
        } else if (width == modes && !listed) {
            remark("read as a memory a row, with a weight for each mode");
            readDense(rows);
        } else if (rows.length == modes && !listed) {
            remark("read as a memory a column, with a weight for each mode");
            readDense(Matrices.transposed(rows));
        } else {
            throw new InputException(source + ": " + rows.length + " rows of " + width
                    + " columns with no names do not say what they hold. Give a weight for each of the " + modes
                    + " modes, or CSV with the header memory,mode,weight, or name the modes with --mode-list.");
        }
    }

    /** Whether all but the last column are whole numbers that differ from row to row, as indices do. */
    private static boolean listsModes(double[][] rows) {
        List<List<Double>> indices = Arrays.stream(rows)
                .map(row -> Arrays.stream(row, 0, row.length - 1).boxed().toList())
                .toList();
        return Set.copyOf(indices).size() == rows.length
                && indices.stream().flatMap(List::stream).allMatch(index -> index >= 0 && index == Math.rint(index));
    }

    private void readDense(double[][] memories) {
        for (int memory = 0; memory < memories.length; memory++) {
            for (int mode = 0; mode < modes; mode++) {
                if (memories[memory][mode] != 0) {
                    add(memory + origin, mode, memories[memory][mode]);
                }
            }
        }
    }

    private void readList(double[][] rows) {
        int width = rows[0].length;
        for (int index = 0; index < rows.length; index++) {
            double[] row = rows[index];
            Function<String, InputException> refusal = placeIn(source, index);
            if (width > 2 && row[0] != (int) row[0]) {
                throw refusal.apply(
                        "a memory's number must be whole. The columns are memory, mode (or row and column) and weight.");
            }
            add(
                    width == 2 ? origin : (int) row[0],
                    width == 4 ? pixel(row[1], row[2], refusal) : index(row[width - 2], modes, "mode", refusal),
                    row[width - 1]);
        }
    }

    private void remark(String layout) {
        Logger.info("{}: {}.", source, layout);
    }

    private static Function<String, InputException> placeIn(String file, int row) {
        return problem -> new InputException(file + ", row " + (row + 1) + ": " + problem);
    }

    private int pixel(double row, double column, Function<String, InputException> refusal) {
        if (frameWidth == 0) {
            throw refusal.apply(
                    "a row and a column name a camera's pixel, and there is no camera here. Give a mode instead.");
        }
        return index(row, modes / frameWidth, "row", refusal) * frameWidth
                + index(column, frameWidth, "column", refusal);
    }

    private int index(double written, int count, String what, Function<String, InputException> refusal) {
        if (written != (int) written || written < origin || written - origin >= count) {
            throw refusal.apply(
                    "a " + what + " must be a whole number from " + origin + " to " + (count - 1L + origin) + ". "
                            + (written == count && origin == 0
                                    ? "If yours count from 1, add --one-based."
                                    : written == 0
                                            ? "If yours count from 0, leave out --one-based."
                                            : "Check that these weights were made for this medium or bench."));
        }
        return (int) written - origin;
    }

    private Draft add(int memory, int mode, double weight) {
        if (!Float.isFinite((float) weight)) {
            throw new InputException(source + ": the weight " + weight + " is too large. Scale the weights down.");
        }
        Draft draft = drafts.computeIfAbsent(memory, unused -> new Draft());
        draft.modes.add(mode);
        draft.weights.add(weight);
        return draft;
    }

    private Map<Integer, Memory> memories() {
        if (drafts.isEmpty()) {
            throw new InputException(source + ": holds no weights. Give a row for each mode of each memory.");
        }
        Map<Integer, Memory> memories = new TreeMap<>();
        drafts.forEach((number, draft) -> memories.put(
                number,
                new Memory(draft.modes.build().toArray(), draft.weights.build().toArray(), draft.label)));
        return memories;
    }
}
