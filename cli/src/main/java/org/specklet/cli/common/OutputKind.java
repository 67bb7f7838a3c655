package org.specklet.cli.common;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.specklet.core.InputException;
import org.specklet.core.store.AtomicFile;

/** What a command writes. It may replace an earlier file of that kind, but never another, such as its own input. */
public enum OutputKind {
    MODEL("PK"),
    RECORDING("SPECKREC"),
    MEDIUM("\u0093NUMPY"),
    WEIGHTS("memory,mode,weight"),
    REPORT("<!doctype html>"),
    PLOT("<svg");

    private final String start;

    OutputKind(String start) {
        this.start = start;
    }

    /** For before a long job. */
    public void requireWritable(Path file) {
        AtomicFile.requireWritable(file);
        if (file.toFile().length() == 0) {
            return;
        }
        try (InputStream in = Files.newInputStream(file)) {
            if (!new String(in.readNBytes(start.length()), StandardCharsets.ISO_8859_1).equals(start)) {
                throw new InputException(file + ": exists, and holds no " + name().toLowerCase(Locale.ROOT)
                        + " of ours. Name another file, or delete this one first.");
            }
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }
}
