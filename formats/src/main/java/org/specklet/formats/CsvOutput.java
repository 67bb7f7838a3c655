package org.specklet.formats;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.specklet.core.store.AtomicFile;

/**
 * Writes CSV in UTF-8. Text that a spreadsheet would run as a formula gets an apostrophe in front, which {@link Table}
 * takes off again.
 */
public final class CsvOutput {
    private static final java.util.regex.Pattern FORMULA = java.util.regex.Pattern.compile("'*+[=+@\\t\\r-].");

    private final CsvWriter csv;

    private CsvOutput(Writer writer) {
        csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(writer);
    }

    /** Writes a file whole or not at all. */
    public static void write(Path file, Consumer<CsvOutput> rows) {
        AtomicFile.write(file, out -> writeTo(out, rows));
    }

    /** Writes to standard output. */
    public static void print(Consumer<CsvOutput> rows) {
        try {
            writeTo(System.out, rows);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each cell is text or a number. */
    public void row(Object... cells) {
        row(Arrays.asList(cells));
    }

    public void row(List<?> cells) {
        csv.writeRecord(cells.stream()
                .map(cell -> cell instanceof String text ? guard(text) : cell.toString())
                .toList());
    }

    static String unguard(String cell) {
        return cell.startsWith("'") && isFormula(cell.substring(1)) ? cell.substring(1) : cell;
    }

    private static String guard(String text) {
        return isFormula(text) ? "'" + text : text;
    }

    private static boolean isFormula(String text) {
        return FORMULA.matcher(text).lookingAt() && !Numbers.isNumber(text);
    }

    /** Flushes the stream, and leaves it open. */
    public static void writeTo(OutputStream out, Consumer<CsvOutput> rows) throws IOException {
        CsvOutput output = new CsvOutput(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        try {
            rows.accept(output);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        output.csv.flush();
    }
}
