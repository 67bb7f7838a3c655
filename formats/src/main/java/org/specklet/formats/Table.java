package org.specklet.formats;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;

/**
 * A CSV file as people save it, read row by row in constant memory. Any usual separator will do; titles above the
 * header, empty rows, comments and a pandas index are left out.
 */
public final class Table implements AutoCloseable {
    private static final int MAX_START_BYTES = 4 * CsvLayout.MAX_ROW_CHARACTERS;

    private static final String ALPHABET = "abcdefghijklmnopqrstuvwxyz";

    private final String source;
    private final InputStream in;
    private final CsvLayout layout;
    private final Iterator<CsvRecord> records;
    private List<String> header = List.of();
    private int indexColumns;
    private long line;

    private Table(String source, InputStream stream, Set<String> names) throws IOException {
        this.source = source;
        in = new BufferedInputStream(stream);
        in.mark(MAX_START_BYTES);
        layout = CsvLayout.find(in, source, names);
        in.reset();
        in.mark(0);
        records = CsvLayout.parser(layout.separator())
                .build(CsvLayout.limits(), in)
                .iterator();
        List<String> cells = layout.headed() ? nextCells() : null;
        if (cells != null) {
            List<String> all = CsvLayout.headerCells(cells, layout.separator()).stream()
                    .map(CsvLayout::name)
                    .toList();
            indexColumns = CsvLayout.indexColumns(all);
            header = all.subList(indexColumns, all.size());
        }
    }

    /**
     * Opens a file, or standard input for "-".
     *
     * @param names the columns that the caller knows, in lower case; they tell a header from a title
     */
    public static Table open(Path file, String... names) {
        try {
            if (isStandardInput(file)) {
                return open("standard input", System.in, names);
            }
            if (Files.isDirectory(file)) {
                throw new InputException(file + ": is a folder. Name a CSV file.");
            }
            if (!Files.isReadable(file)) {
                Files.newInputStream(file).close();
            }
            // Unlike a channel's stream, this one also reads named pipes.
            return open(file.toString(), new FileInputStream(file.toFile()), names);
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }

    private static Table open(String source, InputStream in, String... names) throws IOException {
        try {
            return new Table(source, in, Set.copyOf(List.of(names)));
        } catch (CsvParseException | UncheckedIOException e) {
            in.close();
            throw malformed(source, e);
        } catch (InputException e) {
            in.close();
            throw e;
        }
    }

    static boolean isStandardInput(Path file) {
        return file.toString().equals("-");
    }

    /** The names of the columns in lower case, with {@code _} for spaces; empty if the file has no header. */
    public List<String> header() {
        return header;
    }

    /** The column that has one of these names, or -1. */
    public int column(String... names) {
        int[] found = IntStream.range(0, header.size())
                .filter(column -> List.of(names).contains(header.get(column)))
                .toArray();
        if (found.length > 1) {
            throw refusal("has " + found.length + " \"" + names[0] + "\" columns. Keep one.");
        }
        return found.length == 0 ? -1 : found[0];
    }

    /** Columns that are named by one word and a number, such as p0, p1, p10, in the order of those numbers, and those named a, b, c in that order. Any others stay as they are. */
    public int[] inNamedOrder(IntStream columns) {
        List<Integer> found = columns.boxed().toList();
        List<String> names = found.stream().map(header::get).toList();
        if (names.size() <= ALPHABET.length()
                && String.join("", new TreeSet<>(names)).equals(ALPHABET.substring(0, names.size()))) {
            return found.stream()
                    .sorted(Comparator.comparing(header::get))
                    .mapToInt(Integer::intValue)
                    .toArray();
        }
        boolean numbered = found.stream().map(header::get).allMatch(name -> name.matches("\\D*\\d{1,9}"))
                && found.stream()
                                .map(column -> header.get(column).replaceAll("\\d", ""))
                                .distinct()
                                .count()
                        == 1;
        return (numbered
                        ? found.stream()
                                .sorted(Comparator.comparingInt(column ->
                                        Integer.parseInt(header.get(column).replaceAll("\\D", ""))))
                        : found.stream())
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** As {@link #column}, but refuses a file without it. */
    public int requireColumn(String... names) {
        int column = column(names);
        if (column < 0) {
            throw refusal("has no \"" + names[0] + "\" column. Name it in a header above the first row.");
        }
        return column;
    }

    /** The next row, as soon as its line has arrived; null after the last. */
    public @Nullable Row next() {
        List<String> cells = nextCells();
        if (cells == null) {
            return null;
        }
        Row row = new Row(
                source,
                layout.separator(),
                line,
                header,
                cells.subList(Math.min(indexColumns, cells.size()), cells.size()));
        if (layout.headed() && row.size() > header.size()) {
            throw row.refusal("has " + row.size() + " cells, but the header names " + header.size()
                    + ". Name every column, and put quotes around a cell that holds the separator.");
        }
        return row;
    }

    /** All the rows that are left. */
    public List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        for (Row row = next(); row != null; row = next()) {
            rows.add(row);
        }
        return rows;
    }

    /** An error that names the file. */
    public InputException refusal(String problemAndCure) {
        return new InputException(source + ": " + problemAndCure);
    }

    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private @Nullable List<String> nextCells() {
        try {
            while (records.hasNext()) {
                CsvRecord record = records.next();
                line = record.getStartingLineNumber();
                List<String> cells = CsvLayout.cells(record, layout.separator());
                if (line >= layout.firstLine() && !cells.isEmpty() && !isComment(cells)) {
                    requireClosedQuotes(cells);
                    return cells;
                }
            }
            return null;
        } catch (CsvParseException | UncheckedIOException e) {
            throw malformed(source + ", after line " + line, e);
        }
    }

    /** In a single column it could be a label, and with a separator in it a row. */
    private boolean isComment(List<String> cells) {
        return cells.size() == 1 && cells.get(0).startsWith("# ") && header.size() != 1 && line > layout.firstLine();
    }

    /** An unclosed quote would swallow the rows after it without a word. */
    private void requireClosedQuotes(List<String> cells) {
        for (String cell : cells) {
            if (cell.indexOf('\n') >= 0
                    && cell.chars().filter(c -> c == layout.separator()).count() >= cells.size() - 1) {
                throw new InputException(source + ", line " + line + ": a quote runs on into the next rows. Close it.");
            }
        }
    }

    private static InputException malformed(String place, RuntimeException cause) {
        if (cause instanceof UncheckedIOException failure) {
            return new InputException(place + ": cannot be read (" + failure.getMessage() + ").", cause);
        }
        return new InputException(
                place + ": a row passes the limit of " + CsvLayout.MAX_COLUMNS + " cells or "
                        + CsvLayout.MAX_ROW_CHARACTERS + " characters. Look for an unclosed quote or lost line ends.",
                cause);
    }
}
