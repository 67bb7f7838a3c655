package org.specklet.formats;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;

/** The rows of a CSV file of patterns. */
final class CsvSamples implements RawSamples {
    private final Table table;
    private final CaptionColumns captions;
    private int[] valueColumns = new int[0];
    private @Nullable Row row;

    private CsvSamples(Table table) {
        this.table = table;
        captions = new CaptionColumns(table);
    }

    static CsvSamples open(Path file) {
        Table table = Table.open(file, CaptionColumns.NAMES);
        try {
            return new CsvSamples(table);
        } catch (InputException e) {
            table.close();
            throw e;
        }
    }

    @Override
    public @Nullable Sample next() {
        boolean first = row == null;
        Row next = table.next();
        if (next == null) {
            return null;
        }
        row = next;
        if (first) {
            valueColumns = captions.values(table, next);
            if (table.header().isEmpty() && numbersItsColumns(next)) {
                return next();
            }
        }
        if (table.header().isEmpty() && next.size() != valueColumns.length) {
            throw next.refusal("has " + next.size() + " values, but the first row has " + valueColumns.length
                    + ". Give every row the same number.");
        }
        if (valueColumns.length == 0) {
            throw table.refusal("has no columns of values. Give each input a column.");
        }
        Pattern pattern = next.pattern(valueColumns);
        if (first && !table.header().isEmpty()) {
            captions.remark(table, Map.of("the pattern", valueColumns));
        }
        Caption caption = captions.of(next);
        return new Sample(pattern, caption.label(), caption.group(), caption.name());
    }

    @Override
    public InputException refusal(String problemAndCure) {
        return row == null ? table.refusal(problemAndCure) : row.refusal(problemAndCure);
    }

    @Override
    public void close() {
        table.close();
    }

    /** A header of 0, 1, 2… or 1, 2, 3…, which no pattern can be. */
    private static boolean numbersItsColumns(Row row) {
        int start = row.text(0).equals("1") ? 1 : 0;
        return start + row.size() > 2
                && IntStream.range(0, row.size())
                        .allMatch(column -> row.text(column).equals(Integer.toString(start + column)));
    }
}
