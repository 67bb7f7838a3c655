package org.specklet.formats;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.pattern.Pattern;

/** A CSV file with a row of readings for each cycle. It is read through once to tell readings from other columns. */
public final class LoggerTable {
    private static final String[] NAMES = {"label", "labels", "class", "group", "seq"};
    private static final String BOOKKEEPING = "seq|reason|(date|time|datetime|timestamp|millis|elapsed)([^a-z].*)?";
    private static final String PATTERN = "p\\d+";
    private static final String EXPOSURE_AND_DETECTOR =
            "(e|exp|exposure|m|mask)_?#\\W?_?[a-z]+_?#|[a-z]+_?#\\W?_?(e|exp|exposure|m|mask)_?#";

    /** Takes each cycle. {@code pattern} is as written, and null if the row has none. */
    @FunctionalInterface
    public interface CycleSink {
        void accept(@Nullable Pattern pattern, @Nullable String label, @Nullable String group, float[] readings);
    }

    private final Table table;
    private final CaptionColumns captions;
    private final ColumnCensus[] census;
    private final int[] patternColumns;
    private final int[] readingColumns;

    /**
     * Finds the columns, and says what it took.
     *
     * @param chosen names of the readings, in which * stands for any text; empty to let the table tell
     * @param detectors those of the bench; 0 if there is none
     */
    public LoggerTable(Path file, List<String> chosen, int detectors) {
        try (Table open = Table.open(file, NAMES)) {
            table = open;
            table.requireColumn(CaptionColumns.LABEL);
            captions = new CaptionColumns(table);
            census = Stream.generate(ColumnCensus::new)
                    .limit(table.header().size())
                    .toArray(ColumnCensus[]::new);
            for (Row row = table.next(); row != null; row = table.next()) {
                for (int column = 0; column < census.length; column++) {
                    if (!captions.includes(column)) {
                        census[column].add(row.rawText(column));
                    }
                }
            }
        }
        readingColumns = table.inNamedOrder(chosen.isEmpty() ? likelyReadings(detectors) : matching(chosen));
        patternColumns = table.inNamedOrder(columns()
                .filter(column -> name(column).matches(PATTERN))
                .filter(column -> Arrays.stream(readingColumns).noneMatch(reading -> reading == column)));
        if (readingColumns.length == 0) {
            throw table.refusal("has no rows of readings. Give a row for each cycle, and a column for each reading.");
        }
        requirePlainNumbers();
        Map<String, int[]> values = new LinkedHashMap<>();
        values.put(Remarks.count(readingColumns.length, "reading"), readingColumns);
        values.put("the pattern", patternColumns);
        captions.remark(table, values);
    }

    /** Whether a file has labels, and a first row with more than a stray value that no pattern could hold. */
    public static boolean recognises(Path file) {
        try (Table table = Table.open(file, NAMES)) {
            Row first = table.next();
            if (first == null || table.column(CaptionColumns.LABEL) < 0) {
                return false;
            }
            CaptionColumns captions = new CaptionColumns(table);
            return IntStream.range(0, first.size())
                            .filter(column -> !captions.includes(column))
                            .mapToDouble(column -> Numbers.parse(first.rawText(column)))
                            .filter(value -> Double.isFinite(value) && !Shades.isLevel(value))
                            .count()
                    > 1;
        }
    }

    public int readings() {
        return readingColumns.length;
    }

    /** The names of the readings, for a message. */
    public String describeReadings() {
        return table.describe(readingColumns);
    }

    /** The size of the pattern in columns named like p0; 0 if there are none. */
    public int inputs() {
        return patternColumns.length;
    }

    /** How many detectors names such as e0_d7 tell of; 0 if the names do not say. */
    public int namedDetectors() {
        if (!Arrays.stream(readingColumns)
                .allMatch(column -> ColumnNames.family(name(column)).matches(EXPOSURE_AND_DETECTOR))) {
            return 0;
        }
        return (int) Arrays.stream(readingColumns)
                .mapToObj(column -> ColumnNames.numbers(name(column))[1])
                .distinct()
                .count();
    }

    public double highestReading() {
        return Arrays.stream(readingColumns)
                .mapToDouble(column -> census[column].highest())
                .max()
                .orElseThrow();
    }

    /** Whether it has the columns that {@code convert} writes for a recording. */
    public boolean isExport() {
        return table.header().containsAll(List.of("seq", "reason")) && namedDetectors() > 0;
    }

    /** Gives the cycles, but for those that name a reason why they were not trusted. */
    public void forEach(DoubleUnaryOperator toShare, CycleSink sink) {
        try (Table rows = table.reopen()) {
            int reason = rows.column("reason");
            for (Row row = rows.next(); row != null; row = rows.next()) {
                if (row.text(reason).isEmpty()) {
                    Caption caption = captions.of(row);
                    boolean patterned =
                            inputs() > 0 && !row.text(patternColumns[0]).isEmpty();
                    sink.accept(
                            patterned ? row.pattern(patternColumns) : null,
                            caption.label(),
                            caption.group(),
                            shares(row, toShare));
                }
            }
        }
    }

    private void requirePlainNumbers() {
        Set<ColumnCensus.Notation> seen = Arrays.stream(readingColumns)
                .mapToObj(column -> census[column].notations())
                .flatMap(Set::stream)
                .collect(Collectors.toSet());
        if (table.mayGroupThousands()
                && seen.equals(Set.of(ColumnCensus.Notation.SMALL_WHOLE, ColumnCensus.Notation.GROUPED))) {
            throw table.refusal("its readings are written like 705 and 9.705, which may have a decimal mark or a"
                    + " thousands separator. Save them without thousands separators.");
        }
    }

    private float[] shares(Row row, DoubleUnaryOperator toShare) {
        float[] shares = new float[readingColumns.length];
        for (int i = 0; i < shares.length; i++) {
            shares[i] = (float) toShare.applyAsDouble(row.number(readingColumns[i]));
            if (shares[i] < -1) {
                throw row.refusal(readingColumns[i], "this is far below darkness. Correct it, or check --dark.");
            }
        }
        return shares;
    }

    private IntStream matching(List<String> chosen) {
        Set<Integer> found = new LinkedHashSet<>();
        for (String wanted : chosen) {
            String glob = java.util.regex.Pattern.quote(CsvLayout.name(wanted.strip()))
                    .replace("*", "\\E.*\\Q");
            List<Integer> matches = columns()
                    .filter(column -> name(column).matches(glob))
                    .boxed()
                    .toList();
            if (matches.isEmpty()) {
                throw table.refusal("has no column of values named " + Row.quote(wanted) + ". Check --readings.");
            }
            found.addAll(matches);
        }
        return found.stream().mapToInt(Integer::intValue);
    }

    /** Numbered columns are readings. Beside them, any other that could be one must be settled by the bench or the user. */
    private IntStream likelyReadings(int detectors) {
        List<Integer> numbered = new ArrayList<>();
        List<Integer> others = new ArrayList<>();
        IntStream candidates = columns().filter(column -> !name(column).matches(BOOKKEEPING + "|" + PATTERN));
        for (List<Integer> family : ColumnNames.families(table.header(), candidates)) {
            ColumnCensus first = census[family.get(0)];
            if (family.size() > 1) {
                numbered.addAll(readingsOf(family));
            } else if (!first.holdsNoNumbers() && !first.isCounter() && !first.isClock()) {
                others.add(family.get(0));
            }
        }
        if (!numbered.isEmpty()) {
            others.removeIf(column -> census[column].isConstant());
        }
        boolean benchNeedsAll =
                detectors > 1 && (numbered.size() + others.size()) % detectors == 0 && numbered.size() % detectors != 0;
        if (!numbered.isEmpty() && !others.isEmpty() && !benchNeedsAll) {
            String family = ColumnNames.family(name(numbered.get(0))).replace('#', '*');
            throw table.refusal("it is not clear whether "
                    + table.describe(others.stream().mapToInt(Integer::intValue).toArray())
                    + " should count as readings. Name the readings, as in --readings '" + family + "' or --readings '"
                    + family + "," + name(others.get(0)) + "'.");
        }
        return Stream.concat(numbered.stream(), others.stream())
                .mapToInt(Integer::intValue)
                .sorted();
    }

    /** A spreadsheet calls every column ColumnN, so a counter can be one of a family. A failed channel stays, to be named. */
    private List<Integer> readingsOf(List<Integer> family) {
        if (family.stream().allMatch(column -> census[column].holdsNoNumbers())) {
            return List.of();
        }
        List<Integer> uncounted =
                family.stream().filter(column -> !census[column].isCounter()).toList();
        return uncounted.isEmpty() ? family : uncounted;
    }

    private IntStream columns() {
        return IntStream.range(0, census.length).filter(column -> !captions.includes(column));
    }

    private String name(int column) {
        return table.header().get(column);
    }
}
