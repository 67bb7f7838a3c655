package org.specklet.formats;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.JobException;

/** Finds a variable in a MATLAB file of either format. */
final class MatFiles {
    private static final int HEADER_BYTES = 128;
    private static final int MAX_LISTED = 20;

    private MatFiles() {}

    /** Reads the variable that is named; with no name, the only one that suits. */
    static NumberArray read(Path file, @Nullable String name, Predicate<MatVariable> suits) {
        List<MatVariable> all = list(file);
        List<MatVariable> found = all.stream()
                .filter(name == null ? suits : variable -> variable.name().equals(name))
                .toList();
        if (found.size() == 1 || (name == null && all.size() == 1)) {
            MatVariable variable = found.isEmpty() ? all.get(0) : found.get(0);
            return guarded(file, () -> variable.load(file + ":" + variable.name()));
        }
        if (all.isEmpty()) {
            throw new InputException(file + ": holds no numeric array. Save one as a variable of its own: not sparse,"
                    + " and not inside a struct, cell or table.");
        }
        String problem = name != null
                ? "has no numeric array " + Row.quote(name)
                : found.isEmpty() ? "has no array of the right shape" : "has several arrays that would do";
        String choices = (found.isEmpty() ? all : found)
                .stream().limit(MAX_LISTED).map(MatVariable::describe).collect(Collectors.joining(", "));
        throw new InputException(file + ": " + problem + ". Name one as " + file + ":variable, from " + choices + ".");
    }

    static List<MatVariable> list(Path file) {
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
        } catch (InputException | JobException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new InputException(file + ": the MATLAB file is damaged or cut short. Save or copy it again.", e);
        }
    }
}
