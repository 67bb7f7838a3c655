package org.specklet.cli.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.IntStream;
import org.specklet.cli.storage.WeightsFile;
import org.specklet.core.InputException;
import org.specklet.core.recording.RecordingReader;
import org.specklet.formats.ArrayFiles;
import org.specklet.formats.MediumFiles;
import org.specklet.formats.NumberArray;
import org.specklet.formats.PatternFiles;

/** What one of our files is, by its first bytes or its name. */
enum FileKind {
    MODEL,
    RECORDING,
    CONFIG,
    MEDIUM,
    ARRAY,
    WEIGHTS,
    PATTERNS,
    STATE,
    FRAMES;

    static FileKind of(String name) {
        Path file = Path.of(name);
        if (ArrayFiles.isArray(name)) {
            NumberArray array = ArrayFiles.isMatlab(name)
                            && Files.exists(file)
                            && ArrayFiles.variables(file).size() > 1
                    ? null
                    : ArrayFiles.read(name);
            return array != null && MediumFiles.isMedium(array.shape(), array.isComplex()) && !isBinary(array)
                    ? MEDIUM
                    : ARRAY;
        }
        if (Files.isDirectory(file)) {
            return Files.exists(file.resolve("frames.txt"))
                    ? FRAMES
                    : Files.exists(file.resolve("lock")) || Files.exists(file.resolve("simulated/lock"))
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
        if (start.length > 3 && start[0] == 'P' && start[1] == 'K' && start[2] == 3) {
            return MODEL;
        }
        if (name.toLowerCase(Locale.ROOT).endsWith(".toml")) {
            return CONFIG;
        }
        return !PatternFiles.holdsPictures(file) && WeightsFile.recognises(file) ? WEIGHTS : PATTERNS;
    }

    /** A stack of square patterns has a medium's shape. */
    private static boolean isBinary(NumberArray array) {
        return IntStream.range(0, Math.min(array.size(), 1000))
                .mapToDouble(array::real)
                .allMatch(value -> value == 0 || Math.abs(value) == 1);
    }
}
