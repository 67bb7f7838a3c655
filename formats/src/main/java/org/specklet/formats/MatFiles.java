package org.specklet.formats;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.specklet.core.HeapBudget;
import org.specklet.core.InputException;
import org.specklet.core.JobException;

/** Lists the variables in a MATLAB file of either format, and holds their loading to limits. */
final class MatFiles {
    private static final int HEADER_BYTES = 128;
    private static final long MAX_VALUES = 1 << 27;
    private static final int BYTES_A_NUMBER = 20;

    /** A cell array turned out to hold something else than texts. */
    static final class NotText extends RuntimeException {}

    private MatFiles() {}

    static Variable numeric(
            Path file, String name, int[] shape, boolean complex, Function<String, NumberArray> loader) {
        return new Variable.Numeric(name, shape, complex, source -> {
            if (ArrayShapes.size(shape) > MAX_VALUES) {
                throw new InputException(
                        source + ": passes the limit of " + MAX_VALUES + " values. Save a part of it.");
            }
            HeapBudget.require(
                    (long) (ArrayShapes.size(shape) * BYTES_A_NUMBER * (complex ? 2 : 1)), "Reading " + source);
            return guarded(file, () -> loader.apply(source));
        });
    }

    static Variable text(Path file, String name, int count, Supplier<List<String>> loader) {
        return new Variable.Text(name, count, source -> {
            try {
                return guarded(file, loader);
            } catch (NotText e) {
                throw new InputException(
                        source + ": its cells are not all text. Convert it and save it again: " + name
                                + " = cellstr(string(" + name + "));",
                        e);
            }
        });
    }

    static Variable cells(Path file, String name, int[] shape, Supplier<List<String>> loader) {
        return ArrayShapes.isVector(shape)
                ? text(file, name, (int) ArrayShapes.size(shape), loader)
                : Variable.Unreadable.matlab(name, "cell");
    }

    static List<Variable> list(Path file) {
        byte[] header;
        try (InputStream in = Files.newInputStream(file)) {
            if (Files.size(file) > Integer.MAX_VALUE) {
                throw new InputException(file + ": passes the limit of 2 GiB. Save the variable in a file of its own.");
            }
            header = in.readNBytes(HEADER_BYTES);
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
        // The header ends in a version, then two letters that give its byte order.
        String end =
                new String(header, StandardCharsets.ISO_8859_1).substring(Math.min(header.length, HEADER_BYTES - 4));
        return switch (end) {
            case "\0\1IM", "\1\0MI" -> guarded(file, () -> Mat5Variables.list(file));
            case "\0\2IM", "\2\0MI" -> guarded(file, () -> Mat73Variables.list(file));
            default -> throw new InputException(file + ": is not a MATLAB v5 or v7.3 file. Save it with -v7 or -v7.3.");
        };
    }

    /** Both libraries answer a damaged file with whichever exception their parser meets. */
    private static <T> T guarded(Path file, Supplier<T> read) {
        try {
            return read.get();
        } catch (InputException | JobException | NotText e) {
            throw e;
        } catch (RuntimeException e) {
            throw new InputException(file + ": the MATLAB file is damaged or cut short. Save or copy it again.", e);
        }
    }
}
