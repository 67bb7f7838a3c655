package org.specklet.cli.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.specklet.cli.memories.WeightsFile;
import org.specklet.core.InputException;
import org.specklet.core.recording.RecordingReader;
import org.specklet.formats.ArrayFiles;
import org.specklet.formats.LoggerTable;
import org.specklet.formats.MediumFiles;
import org.specklet.formats.PictureFiles;

/** What one of our files is, by its first bytes or its name. */
enum FileKind {
    MODEL,
    RECORDING,
    CONFIG,
    MEDIUM,
    ARRAY,
    WEIGHTS,
    PATTERNS,
    READINGS,
    STATE,
    FRAMES;

    /** Zip files too. The CSV reader says how to save them. */
    private static final String WORKBOOK = "(?is).*\\.(xls[xm]|ods|numbers)";

    static FileKind of(String name) {
        Path file = Path.of(name);
        if (ArrayFiles.isArray(name)) {
            return MediumFiles.holdsMedium(name) ? MEDIUM : ARRAY;
        }
        if (Files.isDirectory(file)) {
            if (Files.exists(file.resolve("frames.txt"))) {
                return FRAMES;
            }
            return Files.exists(file.resolve("lock")) || Files.exists(file.resolve("simulated/lock"))
                    ? STATE
                    : PATTERNS;
        }
        byte[] start;
        try (InputStream in = Files.newInputStream(file)) {
            start = in.readNBytes(16);
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
        if (RecordingReader.recognises(start)) {
            return RECORDING;
        }
        if (start.length > 3 && start[0] == 'P' && start[1] == 'K' && start[2] == 3 && !name.matches(WORKBOOK)) {
            return MODEL;
        }
        if (name.toLowerCase(Locale.ROOT).endsWith(".toml")) {
            return CONFIG;
        }
        if (PictureFiles.holdsPictures(file)) {
            return PATTERNS;
        }
        if (WeightsFile.recognises(file)) {
            return WEIGHTS;
        }
        return LoggerTable.recognises(file) ? READINGS : PATTERNS;
    }
}
