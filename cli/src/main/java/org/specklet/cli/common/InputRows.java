package org.specklet.cli.common;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.SampleSource;
import org.specklet.formats.PatternFiles;

/** The rows that {@code --inputs} names. */
public final class InputRows {
    private InputRows() {}

    /** Reads a file through once first, so that a bad row is refused before any other has become a result. */
    public static Supplier<SampleSource> checked(Path file, BenchSpec bench, @Nullable Model model) {
        Supplier<SampleSource> rows = () -> PatternFiles.open(file, bench, model);
        if (!isStream(file)) {
            skipping(rows.get(), Long.MAX_VALUE).close();
        }
        return rows;
    }

    /** Whether the rows can be read only once. */
    public static boolean isStream(Path file) {
        return file.toString().equals("-")
                || (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file));
    }

    public static SampleSource skipping(SampleSource source, long rows) {
        try {
            for (long row = 0; row < rows && source.next() != null; ) {
                row++;
            }
            return source;
        } catch (RuntimeException e) {
            source.close();
            throw e;
        }
    }
}
