package org.specklet.formats;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.specklet.core.HeapBudget;
import org.specklet.core.InputException;

/** Labels kept apart from their patterns: IDX, a vector in .npy or .mat, or a CSV column. */
public final class LabelFiles {
    private static final String[] BYTE_LABELS =
            IntStream.range(0, 256).mapToObj(Integer::toString).toArray(String[]::new);

    private LabelFiles() {}

    public static List<String> read(Path file) {
        List<String> labels = ArrayFiles.isArray(file.toString())
                ? ofArray(file)
                : IdxFile.recognises(file) ? ofIdx(file) : ofTable(file);
        if (labels.isEmpty()) {
            throw new InputException(file + ": holds no labels. Give one for each pattern.");
        }
        return labels;
    }

    static InputException misfit(Path patterns, int count, List<String> labels) {
        return new InputException(patterns + ": has " + count + " patterns, but its file of labels has " + labels.size()
                + ". Give one label for each pattern.");
    }

    private static List<String> ofArray(Path file) {
        NumberArray array;
        try {
            array = ArrayFiles.read(file.toString(), variable -> variable.size() > 1 && isVector(variable.shape()));
        } catch (InputException e) {
            throw new InputException(e.getMessage() + " Labels that are text go in a CSV file, one a line.", e);
        }
        if (!isVector(array.shape())) {
            throw array.refusal(
                    "has the shape " + array.shapeText() + ". Give one label for each pattern, as a vector.");
        }
        return Arrays.stream(array.toDoubles()).mapToObj(Numbers::show).toList();
    }

    static boolean isVector(int[] shape) {
        return Arrays.stream(shape).filter(length -> length > 1).count() <= 1;
    }

    private static List<String> ofIdx(Path file) {
        try (IdxFile idx = IdxFile.open(file, 1)) {
            HeapBudget.require(8L * idx.length(0), "Reading " + file);
            return IntStream.range(0, idx.length(0))
                    .mapToObj(index -> BYTE_LABELS[Byte.toUnsignedInt(idx.item(index)[0])])
                    .toList();
        }
    }

    private static List<String> ofTable(Path file) {
        try (Table table = Table.open(file, CsvSamples.LABEL)) {
            boolean bare = table.header().isEmpty();
            int column = bare ? 0 : table.requireColumn(CsvSamples.LABEL);
            List<String> labels = new ArrayList<>();
            for (Row row = table.next(); row != null; row = table.next()) {
                if (row.text(column).isEmpty() || (bare && row.size() > 1)) {
                    throw row.refusal("must hold one label. Keep to one column, or name it \"label\" in a header.");
                }
                labels.add(requireNonNull(row.label(column)));
            }
            return labels;
        }
    }
}
