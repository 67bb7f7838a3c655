package org.specklet.formats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The columns of a table that say what a row is: its label, its specimen, its file, or only its number. */
final class CaptionColumns {
    static final String[] LABEL = {"label", "labels", "class"};
    /** The names that tell a header from a title. */
    static final String[] NAMES = {"label", "labels", "class", "group"};

    private static final String FILE = "file(_?name)?|(file_?|image_?)?path|image(_?(name|file))?";
    private static final String SPECIMEN =
            "id|(specimen|sample|subject|object|part|item)(_?(id|no\\.?|nr|number|name|#))?";
    private static final String NUMBERING = "index|row|(class|label)_?id";
    /** As the file spells it, since only its capital tells PatientID from lipid. */
    private static final String OTHER_ID = "\"(.*[a-z]I[Dd]|(?i:.+[ _-]id|u?uid|serial([ _]?(no\\.?|number))?))\"";

    private final List<String> header;
    private final BitSet known = new BitSet();
    private final int label;
    private final int group;
    private final int file;

    /** May read the file through once, to see whether an id repeats. */
    CaptionColumns(Table table) {
        header = table.header();
        label = table.column(LABEL);
        named(FILE + "|" + SPECIMEN + "|" + NUMBERING).forEach(known::set);
        otherIds(table).forEach(known::set);
        file = named(FILE).findFirst().orElse(-1);
        group = table.column("group") >= 0 ? table.column("group") : repeatingId(table);
    }

    private CaptionColumns(int label) {
        this.label = label;
        header = List.of();
        group = -1;
        file = -1;
    }

    /** For a table with no header. {@code label} is -1 if it has no labels either. */
    static CaptionColumns unnamed(int label) {
        return new CaptionColumns(label);
    }

    boolean includes(int column) {
        return column == label || column == group || known.get(column);
    }

    /** The other columns in their order. Beside numbered ones, one that begins with text or a gap holds remarks. */
    int[] values(Table table, Row first) {
        if (header.isEmpty()) {
            return IntStream.range(0, first.size())
                    .filter(column -> !includes(column))
                    .toArray();
        }
        Collection<List<Integer>> families =
                ColumnNames.families(header, IntStream.range(0, header.size()).filter(column -> !includes(column)));
        boolean numbered = families.stream().anyMatch(family -> family.size() > 1);
        return table.inNamedOrder(families.stream()
                .filter(family -> !numbered || family.size() > 1 || Numbers.isNumber(first.rawText(family.get(0))))
                .flatMap(List::stream)
                .mapToInt(Integer::intValue)
                .sorted());
    }

    Caption of(Row row) {
        return new Caption(row.label(label), row.optionalText(group), row.optionalText(file));
    }

    /** Says which columns were taken for what, and which were left out. */
    void remark(Table table, Map<String, int[]> valuesByPurpose) {
        List<String> parts = new ArrayList<>();
        Set<Integer> used = new HashSet<>();
        valuesByPurpose.forEach((purpose, values) -> {
            if (values.length > 0) {
                parts.add(table.describe(values) + " as " + purpose);
                Arrays.stream(values).forEach(used::add);
            }
        });
        int[] columns = {label, group, file};
        String[] roles = {"the label", "the group", "the name"};
        for (int i = 0; i < columns.length; i++) {
            if (columns[i] >= 0) {
                parts.add(table.title(columns[i]) + " as " + roles[i]);
                used.add(columns[i]);
            }
        }
        int[] others = IntStream.range(0, header.size())
                .filter(column -> !used.contains(column))
                .toArray();
        table.remark("took " + String.join(", ", parts)
                + (others.length == 0 ? "." : "; left out " + table.describe(others) + "."));
    }

    private IntStream named(String names) {
        Predicate<String> fits = Pattern.compile(names).asMatchPredicate();
        return IntStream.range(0, header.size()).filter(column -> fits.test(header.get(column)));
    }

    private IntStream otherIds(Table table) {
        Predicate<String> isId = Pattern.compile(OTHER_ID).asMatchPredicate();
        return IntStream.range(0, header.size())
                .filter(column ->
                        isId.test(table.title(column)) && !header.get(column).matches(NUMBERING));
    }

    /** An id that is the same in several rows, but not in all, is the specimen. */
    private int repeatingId(Table table) {
        if (!table.canReopen()) {
            return -1;
        }
        int[] repeating =
                named(SPECIMEN).filter(column -> repeats(table, column)).toArray();
        if (repeating.length == 0) {
            repeating = otherIds(table).filter(column -> repeats(table, column)).toArray();
        }
        if (repeating.length > 1) {
            throw table.refusal("any of " + table.describe(repeating)
                    + " could be the specimen. Name the right one \"group\" in the header.");
        }
        return repeating.length == 0 ? -1 : repeating[0];
    }

    private static boolean repeats(Table table, int column) {
        try (Table again = table.reopen()) {
            Set<String> seen = new HashSet<>();
            boolean repeated = false;
            for (Row row = again.next(); row != null && !(repeated && seen.size() > 1); row = again.next()) {
                repeated |= !row.text(column).isEmpty() && !seen.add(row.text(column));
            }
            return repeated && seen.size() > 1;
        }
    }
}
