package org.specklet.cli.common;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.specklet.app.input.InputReader;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Dataset;
import org.specklet.formats.PatternFiles;
import org.specklet.formats.PictureFiles;

/** The rows that {@code --inputs} names. */
public final class InputRows {
    private InputRows() {}

    /** Whether the file's rows are objects for the beam, which only their light describes. */
    public static boolean areObjectPictures(Path file, BenchSpec bench) {
        return bench.objectInBeam() && !isStream(file) && PictureFiles.holdsPictures(file);
    }

    /** Reads a file through once first, so that a bad row is refused before any other has become a result. */
    public static Supplier<InputReader> checked(
            Path file, @Nullable Path labels, BenchSpec bench, @Nullable Model model) {
        Supplier<InputReader> rows = opener(file, labels, bench, model);
        if (!isStream(file)) {
            skipping(rows.get(), Long.MAX_VALUE).close();
        }
        return rows;
    }

    private static Supplier<InputReader> opener(
            Path file, @Nullable Path labels, BenchSpec bench, @Nullable Model model) {
        if (areObjectPictures(file, bench)) {
            return () -> InputReader.of(PictureFiles.open(file, labels));
        }
        if (labels == null) {
            return () -> InputReader.of(PatternFiles.open(file, bench, model));
        }
        Dataset rows = PatternFiles.read(file, labels, bench.inputs(), null, bench.levels());
        return () -> InputReader.of(rows);
    }

    /** Whether the rows can be read only once. */
    public static boolean isStream(Path file) {
        return file.toString().equals("-")
                || (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file));
    }

    public static InputReader skipping(InputReader source, long rows) {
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
