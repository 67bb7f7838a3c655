package org.specklet.formats;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;

/**
 * Where the table in a CSV file starts, and what separates its cells.
 *
 * @param firstLine the line of the header, or of the first row if there is none
 */
record CsvLayout(char separator, long firstLine, boolean headed) {
    static final int MAX_COLUMNS = 1 << 17;
    static final int MAX_ROW_CHARACTERS = 1 << 22;
    private static final int MAX_TITLE_LINES = 100;
    // A single column ties, and so gets the first: a comma in it is then a decimal comma.
    private static final List<Character> SEPARATORS = List.of(';', '\t', ',', ' ');
    private static final Pattern HEADER_START = Pattern.compile("^\\uFEFF?([#%]\\s*)?");
    private static final Pattern GAP = Pattern.compile("[\\s_]+");
    private static final char NO_SEPARATOR = '\uFFFF';
    private static final char NO_QUOTE = '\uFFFE';

    private record Line(long number, String text) {
        List<String> cells(char separator) {
            return CsvLayout.cells(
                    parser(separator).ofCsvRecord(text).stream().findFirst().orElseThrow(), separator);
        }
    }

    static CsvReader.CsvReaderBuilder parser(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .allowExtraCharsAfterClosingQuote(true)
                .maxBufferSize(MAX_ROW_CHARACTERS);
    }

    static CsvRecordHandler limits() {
        return CsvRecordHandler.of(limits ->
                limits.maxFields(MAX_COLUMNS).maxFieldSize(MAX_ROW_CHARACTERS).maxRecordSize(MAX_ROW_CHARACTERS));
    }

    /** The cells without spaces around them, and without the empty ones that end the row. */
    static List<String> cells(CsvRecord record, char separator) {
        List<String> cells = new ArrayList<>(record.getFieldCount());
        for (String field : record.getFields()) {
            if (separator != ' ' || !field.isBlank()) {
                cells.add(field.strip());
            }
        }
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        return cells;
    }

    /** A header's cell in lower case, with {@code _} for spaces and without numpy's {@code #}. */
    static String name(String cell) {
        String bare = HEADER_START.matcher(cell).replaceFirst("");
        return GAP.matcher(bare).replaceAll("_").toLowerCase(Locale.ROOT);
    }

    /**
     * Reads no further than the header or the first row of numbers, so that it never waits for more of a pipe.
     *
     * @param words whether rows may be words alone, so that only the names can tell a header
     */
    static CsvLayout find(InputStream in, String source, Set<String> names, boolean words) {
        List<Line> above = new ArrayList<>();
        for (CsvRecord record : parser(NO_SEPARATOR).quoteCharacter(NO_QUOTE).build(limits(), in)) {
            Line line = new Line(record.getStartingLineNumber(), record.getField(0));
            if (line.text().indexOf('\0') >= 0) {
                throw new InputException(
                        source + ": is not CSV text. Save it as CSV in UTF-8, not as a workbook or an archive;"
                                + " or as .npy, with numpy.save.");
            }
            if (line.number() > MAX_TITLE_LINES) {
                break;
            }
            if (line.text().matches("[\\s,;\"]*+")) {
                continue;
            }
            CsvLayout layout = asHeader(line, names);
            if (layout == null && !words) {
                layout = asFirstRow(line, above, names);
            }
            if (layout != null) {
                layout.requireOnlyTitles(above, line, source);
                return layout;
            }
            above.add(line);
        }
        if (above.isEmpty() || words) {
            return new CsvLayout(',', 0, false);
        }
        throw new InputException(
                source + ": has no header and no row of numbers in its first " + MAX_TITLE_LINES
                        + " lines. Give a table with commas, semicolons, tabs or spaces between its cells, and name its columns.");
    }

    private static @Nullable CsvLayout asHeader(Line line, Set<String> names) {
        CsvLayout best = null;
        int most = 0;
        for (char separator : SEPARATORS.subList(0, SEPARATORS.indexOf(' '))) {
            List<String> cells = line.cells(separator);
            if (cells.size() > most && (hasName(cells, names) || isPandasHeader(cells))) {
                best = new CsvLayout(separator, line.number(), true);
                most = cells.size();
            }
        }
        return best;
    }

    private static @Nullable CsvLayout asFirstRow(Line line, List<Line> above, Set<String> names) {
        CsvLayout best = null;
        int most = 0;
        for (char separator : SEPARATORS) {
            List<String> cells = line.cells(separator);
            int numbers = Numbers.count(cells);
            Line header = above.isEmpty() ? null : above.get(above.size() - 1);
            List<String> titles = header == null ? List.of() : headerCells(header.cells(separator), separator);
            boolean named = hasName(titles, names) && titles.size() >= cells.size();
            boolean headed = named || (titles.size() == cells.size() && Numbers.count(titles) == 0);
            // Words and numbers with spaces between them are a title, unless a header fits them.
            boolean isRow = (separator == ' ' && !named) ? numbers == cells.size() : 2 * numbers > cells.size();
            int score = 2 * numbers - (cells.size() - numbers);
            if (isRow && score > most && !line.text().startsWith("# ")) {
                best = new CsvLayout(separator, headed && header != null ? header.number() : line.number(), headed);
                most = score;
            }
        }
        return best;
    }

    /** Between spaces, the {@code #} that numpy puts before a header would be a column of its own. */
    static List<String> headerCells(List<String> cells, char separator) {
        return separator == ' ' && cells.size() > 1 && cells.get(0).equals("#")
                ? cells.subList(1, cells.size())
                : cells;
    }

    /** A damaged first row must not pass for a title. */
    private void requireOnlyTitles(List<Line> above, Line found, String source) {
        int width = found.cells(separator).size();
        for (Line line : above) {
            List<String> cells = line.cells(separator);
            boolean comment = line.text().startsWith("#") || line.text().startsWith("%");
            if (line.number() < firstLine && !comment && cells.size() == width && Numbers.count(cells) > 0) {
                throw new InputException(source + ", line " + line.number() + ": mixes words and numbers, so it is"
                        + " neither a header nor a row. Correct it, or start it with # if it is a title.");
            }
        }
    }

    private static boolean hasName(List<String> cells, Set<String> names) {
        return cells.stream().map(CsvLayout::name).anyMatch(names::contains);
    }

    /** How many columns at the start of a header are nameless, as those of a pandas index are. */
    static int indexColumns(List<String> cells) {
        return (int) cells.stream()
                .map(CsvLayout::name)
                .takeWhile(name -> name.isEmpty() || name.startsWith("unnamed:"))
                .count();
    }

    /** An index, then 0, 1, 2… */
    private static boolean isPandasHeader(List<String> cells) {
        int index = Math.max(indexColumns(cells), cells.size() > 3 && !Numbers.isNumber(cells.get(0)) ? 1 : 0);
        return index > 0
                && index < cells.size()
                && IntStream.range(index, cells.size())
                        .allMatch(i -> cells.get(i).equals(Integer.toString(i - index)));
    }
}
