package org.specklet.app.session;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.IntStream;
import org.specklet.app.device.CycleLog;
import org.specklet.core.JobException;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.RecordingWriter;
import org.specklet.core.recording.Setup;
import org.tinylog.Logger;

/** The file of {@code run --record}. */
final class RecordingFile implements CycleLog {
    private final RecordingWriter writer;
    private Setup setup;

    /** An earlier recording of that name is kept beside it, under a number. */
    RecordingFile(Path file, Setup first) {
        if (file.toFile().length() > 0) {
            setAside(file);
        }
        writer = RecordingWriter.create(file, first);
        setup = first;
    }

    private static void setAside(Path file) {
        Path aside = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> Path.of(file + "." + number))
                .filter(Files::notExists)
                .findFirst()
                .orElseThrow();
        try {
            Files.move(file, aside);
            Logger.info("The earlier {} is now {}", file, aside);
        } catch (IOException e) {
            throw new JobException(file + ": cannot be set aside (" + e.getMessage() + ").", e);
        }
    }

    @Override
    public void add(Setup next, Cycle cycle) {
        if (!Objects.equals(next.model(), setup.model())) {
            writer.begin(next);
            setup = next;
        }
        writer.add(cycle);
    }

    @Override
    public void flush() {
        writer.flush();
    }

    @Override
    public void close() {
        writer.close();
    }
}
