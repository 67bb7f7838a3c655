package org.specklet.formats;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.specklet.core.pattern.Picture;

/** Grey pictures in a CSV file, one a row, as MNIST's are kept. */
final class TablePictures implements Pictures {
    private static final int SAMPLED_ROWS = 100;
    private static final int MAX_CLASS_NUMBER = 999;
    /** The corner of a picture is nearly always the same; a label is not. */
    private static final double MAX_SHARE_OF_ONE_CLASS = 0.9;

    private static final String READING =
            "(e|exp|exposure|mask)_?#_?[a-z]+_?#|(r|d|ch|pd|adc|channel|reading|detector)_?#.*";

    private final List<Caption> captions = new ArrayList<>();
    private final int[] pixelColumns;
    private final int width;
    private final double white;
    private Table table;
    private int rowsRead;

    TablePictures(Path file) {
        try (Table first = Table.open(file, CaptionColumns.NAMES)) {
            CaptionColumns columns =
                    first.header().isEmpty() ? CaptionColumns.unnamed(unnamedLabel(first)) : new CaptionColumns(first);
            Row row = requireNonNull(first.next());
            pixelColumns = columns.values(first, row);
            width = width(first, pixelColumns);
            Shades shades = new Shades();
            for (; row != null; row = first.next()) {
                for (int column : pixelColumns) {
                    shades.add(row.number(column));
                }
                captions.add(columns.of(row));
            }
            white = shades.white(file);
            columns.remark(first, Map.of("the pixels", pixelColumns));
            first.remark(ArrayPictures.describe(count(), width, pixelColumns.length / width, white, "one a row"));
            table = first.reopen();
        }
    }

    /** Whether the first rows are grey, and fold into pictures. Those of a logger, named like ch0, do not. */
    static boolean recognises(Path file) {
        try (Table table = Table.open(file, CaptionColumns.NAMES)) {
            Row row = table.next();
            if (row == null) {
                return false;
            }
            boolean unnamedLabel = table.header().isEmpty() && Stack.squareSide(row.size() - 1) > 0;
            CaptionColumns captions = unnamedLabel ? CaptionColumns.unnamed(0) : new CaptionColumns(table);
            int[] columns = captions.values(table, row);
            Shades shades = new Shades();
            int rows = 0;
            for (; row != null && rows < SAMPLED_ROWS; row = table.next(), rows++) {
                Arrays.stream(columns)
                        .mapToObj(row::rawText)
                        .mapToDouble(Numbers::parse)
                        .filter(Double::isFinite)
                        .forEach(shades::add);
            }
            return shades.areGrey(rows) && !namesReadings(table, columns) && width(table, columns) > 0;
        }
    }

    private static boolean namesReadings(Table table, int[] columns) {
        return !table.header().isEmpty()
                && ColumnNames.family(table.header().get(columns[0])).matches(READING);
    }

    /** From names such as 1x1 to 28x20, or else that of a square; 0 if neither fits. */
    private static int width(Table table, int[] columns) {
        List<double[]> places = table.header().isEmpty()
                ? List.of()
                : Arrays.stream(columns)
                        .mapToObj(table.header()::get)
                        .map(ColumnNames::numbers)
                        .toList();
        if (places.isEmpty() || places.stream().anyMatch(numbers -> numbers.length != 2)) {
            return Stack.squareSide(columns.length);
        }
        int width = (int) places.stream().map(numbers -> numbers[1]).distinct().count();
        return columns.length % width == 0 ? width : 0;
    }

    /** With one column more than a square, the first or the last is the label. */
    private static int unnamedLabel(Table table) {
        try (Table again = table.reopen()) {
            Row row = requireNonNull(again.next());
            int last = row.size() - 1;
            if (Stack.squareSide(last) == 0) {
                return -1;
            }
            List<String> firsts = new ArrayList<>();
            List<String> lasts = new ArrayList<>();
            for (; row != null; row = again.next()) {
                firsts.add(row.text(0));
                lasts.add(row.text(last));
            }
            boolean textual = Numbers.count(firsts) == 0 || Numbers.count(lasts) == 0;
            Predicate<List<String>> isLabel =
                    textual ? cells -> Numbers.count(cells) == 0 : TablePictures::numbersClasses;
            if (isLabel.test(firsts) == isLabel.test(lasts)) {
                throw table.refusal("has no header, and its first or its last column could be the label. Add a"
                        + " header that names it \"label\".");
            }
            return isLabel.test(firsts) ? 0 : last;
        }
    }

    private static boolean numbersClasses(List<String> cells) {
        Map<Double, Long> counts = cells.stream().collect(Collectors.groupingBy(Numbers::parse, Collectors.counting()));
        return counts.keySet().stream().allMatch(value -> value == Math.rint(value) && value <= MAX_CLASS_NUMBER)
                && Collections.max(counts.values()) <= MAX_SHARE_OF_ONE_CLASS * cells.size();
    }

    @Override
    public int count() {
        return captions.size();
    }

    @Override
    public Picture picture(int index) {
        if (index < rowsRead) {
            table.close();
            table = table.reopen();
            rowsRead = 0;
        }
        for (; rowsRead < index; rowsRead++) {
            table.next();
        }
        rowsRead++;
        Row row = table.next();
        if (row == null) {
            throw table.refusal("changed while it was read. Try again.");
        }
        float[] pixels = new float[pixelColumns.length];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = Shades.brightness(row.number(pixelColumns[i]), white);
        }
        return new Picture(width, pixels.length / width, pixels);
    }

    @Override
    public Caption caption(int index) {
        return captions.get(index);
    }

    @Override
    public void close() {
        table.close();
    }
}
