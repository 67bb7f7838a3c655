package org.specklet.formats;

import java.text.Normalizer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.pattern.Pattern;

/** One row of a {@link Table}. Columns count from 0. */
public final class Row {
    private static final int SHOWN_CHARACTERS = 40;
    static final java.util.regex.Pattern THOUSANDS = java.util.regex.Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");

    private static final java.util.regex.Pattern CONTROL = java.util.regex.Pattern.compile("\\p{Cc}");
    private static final java.util.regex.Pattern SPELT_OUT =
            java.util.regex.Pattern.compile("-?\\d[.,]\\d{2,}[eE][+-]\\d{2}");

    private final String source;
    private final char separator;
    private final long line;
    private final List<String> header;
    private final List<String> cells;

    Row(String source, char separator, long line, List<String> header, List<String> cells) {
        this.source = source;
        this.separator = separator;
        this.line = line;
        this.header = header;
        this.cells = cells;
    }

    /** The line of the file, from 1. */
    public long line() {
        return line;
    }

    /** The cells up to the last that is not empty. */
    public int size() {
        return cells.size();
    }

    /** The cell without spaces around it; empty if the row ends before it, or if {@code column} is -1. */
    public String text(int column) {
        String cell = rawText(column);
        if (cell.indexOf('\uFFFD') >= 0) {
            throw refusal(column, "this is not UTF-8 text. Save the file as CSV in UTF-8.");
        }
        // A Mac spells é as two characters.
        return Normalizer.normalize(CsvOutput.unguard(cell), Normalizer.Form.NFC);
    }

    /** The cell in whatever encoding, for a column that may be left out. */
    String rawText(int column) {
        return column < 0 || column >= cells.size() ? "" : cells.get(column);
    }

    /** As {@link #text}, but null for an empty cell. */
    public @Nullable String optionalText(int column) {
        String text = text(column);
        return text.isEmpty() ? null : text;
    }

    /** As {@link #optionalText}, but a number that numpy or MATLAB spelt out, such as 2.000e+00, becomes 2. */
    public @Nullable String label(int column) {
        String text = optionalText(column);
        return text != null && SPELT_OUT.matcher(text).matches() ? Numbers.show(Numbers.parse(text)) : text;
    }

    /** A finite number, with a decimal point or a decimal comma. */
    public double number(int column) {
        String cell = rawText(column);
        double value = Numbers.parse(cell);
        if (cell.isEmpty()) {
            throw refusal(column, "a number is missing. Fill it in, or delete the row.");
        }
        if (!Double.isFinite(value)) {
            throw refusal(column, quote(cell) + " is not a finite number. Correct it, or delete the row.");
        }
        if (separator == ',' && cell.contains(",") && THOUSANDS.matcher(cell).matches()) {
            throw ambiguous(column);
        }
        return value;
    }

    /** A whole number, which may be written as 7.0 or 7.000e+00. */
    public int integer(int column) {
        double value = number(column);
        String cell = text(column);
        if (cell.contains(separator == ';' ? "." : ",")
                && THOUSANDS.matcher(cell).matches()) {
            throw ambiguous(column);
        }
        if (value != (int) value) {
            throw refusal(column, quote(text(column)) + " is not a whole number below 2^31. Correct it.");
        }
        return (int) value;
    }

    /** The values in these columns, as they are written. */
    public Pattern pattern(int[] columns) {
        return Pattern.generate(columns.length, input -> level(columns[input]));
    }

    private int level(int column) {
        String cell = rawText(column);
        double value = Numbers.parse(cell);
        if (Shades.isLevel(value)) {
            return (int) value;
        }
        if (cell.isEmpty()) {
            throw refusal(column, "a value is missing. Fill it in, or delete the row.");
        }
        throw refusal(
                column,
                quote(cell)
                        + " is not 1, -1 or 0. Correct it. If this column holds labels, name it \"label\" in a header;"
                        + " if it is no input at all, delete it. Grey pictures need a square number of pixels, and a"
                        + " logger's readings go through `specklet convert` into a .rec.");
    }

    private InputException ambiguous(int column) {
        return refusal(
                column,
                quote(text(column))
                        + " may have a decimal mark or a thousands separator. Save numbers without thousands separators, and with a decimal point.");
    }

    /** An error that names the file and this line. */
    public InputException refusal(String problemAndCure) {
        return new InputException(source + ", line " + line + ": " + problemAndCure);
    }

    /** An error that names the file, this line and a column. */
    public InputException refusal(int column, String problemAndCure) {
        boolean named = column >= 0 && column < header.size() && !Numbers.isNumber(header.get(column));
        String place = named ? quote(header.get(column)) : Integer.toString(column + 1);
        return new InputException(source + ", line " + line + ", column " + place + ": " + problemAndCure);
    }

    /** A user's text, made short and safe for a terminal. */
    static String quote(String text) {
        String shown = text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
        return '"' + CONTROL.matcher(shown).replaceAll("?") + '"';
    }
}
