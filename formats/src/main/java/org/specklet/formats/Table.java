package org.specklet.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;

/**
 * A CSV file as people save it, read row by row in constant memory. Any usual separator will do; titles above the
 * header, empty rows, comments and a pandas index are left out.
 */
public final class Table implements AutoCloseable {
    private static final int MAX_START_BYTES = 4 * CsvLayout.MAX_ROW_CHARACTERS;

    /** The CSV library looks at this many bytes for a byte-order mark, and misreads a file with fewer. */
    private static final int MARK_BYTES = 4;

    private static final java.util.regex.Pattern TOTAL =
            java.util.regex.Pattern.compile("(?i)((grand )?totals?|sum|average|mean):?");

    private final Path file;
    private final String source;
    private final String[] names;
    private final InputStream in;
    private final CsvLayout layout;
    private final Iterator<CsvRecord> records;
    private final Set<List<String>> linesAbove = new HashSet<>();
    private List<String> titles = List.of();
    private List<String> header = List.of();
    private int indexColumns;
    private long line;
    private boolean totalIsAClass;

    private Table(Path file, InputStream stream, boolean words, String[] names) throws IOException {
        this.file = file;
        this.names = names;
        source = sourceOf(file);
        byte[] start = stream.readNBytes(MARK_BYTES);
        byte[] lineEnds = "\n".repeat(MARK_BYTES - start.length).getBytes(UTF_8);
        PushbackInputStream padded = new PushbackInputStream(stream, MARK_BYTES);
        padded.unread(lineEnds);
        padded.unread(start);
        in = new BufferedInputStream(padded);
        in.mark(MAX_START_BYTES);
        layout = CsvLayout.find(in, source, Set.copyOf(List.of(names)), words);
        in.reset();
        in.mark(0);
        records = CsvLayout.parser(layout.separator())
                .build(CsvLayout.limits(), in)
                .iterator();
        List<String> cells = layout.headed() ? nextCells() : null;
        if (cells != null) {
            List<String> all = CsvLayout.headerCells(cells, layout.separator());
            indexColumns = CsvLayout.indexColumns(all);
            titles = all.subList(indexColumns, all.size());
            header = titles.stream().map(CsvLayout::name).toList();
        }
    }

    /**
     * Opens a file, or standard input for "-".
     *
     * @param names the columns that the caller knows, in lower case; they tell a header from a title
     */
    public static Table open(Path file, String... names) {
        return open(file, false, names);
    }

    /** With {@code words}, a file with no header may hold words alone, as a list of labels does. */
    static Table open(Path file, boolean words, String... names) {
        try {
            if (isStandardInput(file)) {
                return open(file, System.in, words, names);
            }
            if (Files.isDirectory(file)) {
                throw new InputException(file + ": is a folder. Name a CSV file.");
            }
            if (!Files.isReadable(file)) {
                Files.newInputStream(file).close();
            }
            // Unlike a channel's stream, this one also reads named pipes.
            return open(file, new FileInputStream(file.toFile()), words, names);
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }

    private static Table open(Path file, InputStream in, boolean words, String... names) throws IOException {
        try {
            return new Table(file, in, words, names);
        } catch (CsvParseException | UncheckedIOException e) {
            in.close();
            throw malformed(sourceOf(file), e);
        } catch (InputException e) {
            in.close();
            throw e;
        }
    }

    private static String sourceOf(Path file) {
        return isStandardInput(file) ? "standard input" : file.toString();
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

    /** Numbered columns, such as p0, p1, p10 or e0_d1, in the order of their numbers. Others stay where they are. */
    public int[] inNamedOrder(IntStream columns) {
        return ColumnNames.inOrder(header, columns.toArray());
    }

    /** A column's name as the file spells it, in quotes; its number from 1 if it has no name. */
    String title(int column) {
        return column < titles.size() ? Row.quote(titles.get(column)) : "column " + (column + 1);
    }

    /** Names the columns, with a run of numbered ones as its first and last. */
    String describe(int[] columns) {
        List<String> runs = new ArrayList<>();
        for (int from = 0, to = 0; from < columns.length; from = ++to) {
            while (to + 1 < columns.length && family(columns[to + 1]).equals(family(columns[from]))) {
                to++;
            }
            runs.add(title(columns[from]) + (to == from ? "" : " to " + title(columns[to])));
        }
        return Remarks.list(runs);
    }

    private String family(int column) {
        return header.isEmpty() ? "" : ColumnNames.family(header.get(column));
    }

    /** Tells the user what was taken. */
    public void remark(String sentence) {
        Remarks.say(source, sentence);
    }

    /** Whether commas are left to mark decimals, so that points may mark thousands. */
    boolean mayGroupThousands() {
        return layout.separator() != ',';
    }

    boolean canReopen() {
        return !isStandardInput(file) && Files.isRegularFile(file);
    }

    /** The same file from its first row. */
    Table reopen() {
        return open(file, names);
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
        while (cells != null && repeatsHeader(cells)) {
            remark("left out the lines that repeat its header.");
            cells = nextCells();
        }
        if (cells == null) {
            return null;
        }
        if (isTotal(cells)) {
            remark("left out its last line, which sums up the others.");
            return null;
        }
        Row row = new Row(
                source,
                layout.separator(),
                line,
                titles,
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
                if (line < layout.firstLine()) {
                    linesAbove.add(titleKey(cells));
                } else if (!cells.isEmpty() && !isComment(cells) && !repeatsTitle(cells)) {
                    requireClosedQuotes(cells);
                    return cells;
                }
            }
            return null;
        } catch (CsvParseException | UncheckedIOException e) {
            throw malformed(source + ", after line " + line, e);
        }
    }

    /** A spreadsheet's last row, named as no row before it was. */
    private boolean isTotal(List<String> cells) {
        boolean named = cells.size() > 1 && TOTAL.matcher(cells.get(0)).matches();
        boolean total = named && !totalIsAClass && canReopen() && !records.hasNext();
        totalIsAClass |= named;
        return total;
    }

    /** Joined logs have a header each, which may call one column otherwise. */
    private boolean repeatsHeader(List<String> cells) {
        List<String> own = CsvLayout.headerCells(cells, layout.separator());
        int last = header.size() - 1;
        if (own.size() != indexColumns + header.size() || header.isEmpty()) {
            return false;
        }
        // Most rows are numbers under words, and need no closer look.
        if (Numbers.isNumber(own.get(indexColumns + last))
                && !own.get(indexColumns + last).equals(titles.get(last))) {
            return false;
        }
        List<String> again =
                own.stream().skip(indexColumns).map(CsvLayout::name).toList();
        List<String> same = IntStream.rangeClosed(0, last)
                .filter(column -> again.get(column).equals(header.get(column)))
                .mapToObj(header::get)
                .toList();
        boolean couldBeValues = same.stream().allMatch(name -> Shades.isLevel(Numbers.parse(name)));
        if (!couldBeValues && same.size() >= Math.max(last, Math.min(2, header.size()))) {
            return true;
        }
        if (last > 0 && Set.copyOf(again).equals(Set.copyOf(header))) {
            throw new InputException(source + ", line " + line
                    + ": repeats the header with its columns in another order. Give every row the same order.");
        }
        return false;
    }

    private boolean repeatsTitle(List<String> cells) {
        return line > layout.firstLine() && cells.size() < header.size() && linesAbove.contains(titleKey(cells));
    }

    /** The titles of joined logs differ in their dates and numbers. */
    private static List<String> titleKey(List<String> cells) {
        return cells.stream().map(ColumnNames::family).toList();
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
