package org.specklet.formats;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.HeapBudget;
import org.specklet.core.InputException;

/** Labels kept apart from their patterns: IDX, a vector of numbers or texts in an array file, or a CSV column. */
public final class LabelFiles {
    private static final Caption[] BYTE_LABELS = IntStream.range(0, 256)
            .mapToObj(value -> new Caption(Integer.toString(value), null, null))
            .toArray(Caption[]::new);

    private LabelFiles() {}

    public static List<String> read(Path file) {
        return captions(file).stream()
                .map(caption -> requireNonNull(caption.label()))
                .toList();
    }

    /** With the group and the file's name, where a table has them. Empty if there is no file. */
    static List<Caption> captions(@Nullable Path file) {
        if (file == null) {
            return List.of();
        }
        List<Caption> labels;
        if (ArrayFiles.isArray(file.toString())) {
            labels = ofArray(new ArrayFile(file.toString()));
        } else {
            labels = IdxFile.recognises(file) ? ofIdx(file) : ofTable(file);
        }
        if (labels.isEmpty()) {
            throw new InputException(file + ": holds no labels. Give one for each pattern.");
        }
        return labels;
    }

    /** One for each of {@code count} rows: by file name where both sides have those, and otherwise in order. */
    static List<Caption> linedUp(Path source, List<Caption> labels, int count, IntFunction<@Nullable String> nameOf) {
        if (!labels.isEmpty() && labels.get(0).name() != null && nameOf.apply(0) != null) {
            return byName(source, labels, count, nameOf);
        }
        if (!labels.isEmpty() && labels.size() != count) {
            throw new InputException(source + ": has " + count + " patterns, but its file of labels has "
                    + labels.size() + ". Give one label for each pattern; a header must be named \"label\".");
        }
        return labels;
    }

    private static List<Caption> byName(
            Path source, List<Caption> labels, int count, IntFunction<@Nullable String> nameOf) {
        Map<String, List<Caption>> byFile = labels.stream().collect(Collectors.groupingBy(label -> stem(label.name())));
        List<Caption> lined = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            String name = String.valueOf(nameOf.apply(index));
            List<Caption> found = byFile.getOrDefault(stem(name), List.of());
            if (found.size() > 1) {
                found = found.stream()
                        .filter(label -> ("/" + label.name()).replace('\\', '/').endsWith("/" + name))
                        .toList();
            }
            if (found.size() != 1) {
                throw new InputException(source + ": its file of labels must have exactly one row for "
                        + Row.quote(name) + ". Correct it, or move the picture away.");
            }
            lined.add(new Caption(found.get(0).label(), found.get(0).group(), name));
        }
        return lined;
    }

    /** A file's name with no folder, ending or page. */
    private static String stem(@Nullable String path) {
        return String.valueOf(path)
                .replaceFirst("(?s).*[/\\\\]", "")
                .replaceFirst("\\.[A-Za-z]{3,4}(, page \\d+)?$", "");
    }

    private static List<Caption> ofArray(ArrayFile file) {
        Variable chosen = file.choose("the labels", LabelFiles::mayBeLabels);
        List<String> texts = chosen instanceof Variable.Text text
                ? text.loader().apply(file.source(text))
                : ofNumbers(file.load((Variable.Numeric) chosen));
        List<Caption> labels = new ArrayList<>();
        for (String text : texts) {
            if (text.isBlank()) {
                throw new InputException(
                        file.source(chosen) + ": label " + (labels.size() + 1) + " is empty. Fill it in.");
            }
            labels.add(new Caption(text.strip(), null, null));
        }
        return labels;
    }

    private static boolean mayBeLabels(Variable variable) {
        if (variable instanceof Variable.Numeric numbers) {
            return ArrayShapes.size(numbers.shape()) > 1 && ArrayShapes.isVector(numbers.shape());
        }
        return variable instanceof Variable.Text text
                ? text.count() > 1
                : ((Variable.Unreadable) variable).mayBeLabels();
    }

    private static List<String> ofNumbers(NumberArray array) {
        if (!ArrayShapes.isVector(array.shape())) {
            throw array.refusal("has the shape " + array.shapeText()
                    + ". Give one label for each pattern, as a vector; argmax makes one of one-hot rows.");
        }
        return Arrays.stream(array.toDoubles()).mapToObj(Numbers::show).toList();
    }

    private static List<Caption> ofIdx(Path file) {
        try (IdxFile idx = IdxFile.open(file, 1)) {
            HeapBudget.require(8L * idx.length(0), "Reading " + file);
            return IntStream.range(0, idx.length(0))
                    .mapToObj(index -> BYTE_LABELS[Byte.toUnsignedInt(idx.item(index)[0])])
                    .toList();
        }
    }

    private static List<Caption> ofTable(Path file) {
        try (Table table = Table.open(file, true, CaptionColumns.NAMES)) {
            // pandas calls a lone column 0.
            boolean bare = table.header().isEmpty() || table.header().equals(List.of("0"));
            if (!bare) {
                table.requireColumn(CaptionColumns.LABEL);
            }
            CaptionColumns columns = bare ? CaptionColumns.unnamed(0) : new CaptionColumns(table);
            List<Caption> labels = new ArrayList<>();
            for (Row row = table.next(); row != null; row = table.next()) {
                Caption caption = columns.of(row);
                if (caption.label() == null || (bare && row.size() > 1)) {
                    throw row.refusal("must hold one label. Keep to one column, or name it \"label\" in a header.");
                }
                labels.add(caption);
            }
            if (!bare) {
                columns.remark(table, Map.of());
            }
            return labels;
        }
    }
}
