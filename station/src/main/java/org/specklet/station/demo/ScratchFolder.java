package org.specklet.station.demo;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.specklet.core.JobException;
import org.specklet.core.Shutdown;
import org.tinylog.Logger;

/** A temporary folder that is deleted on close, or after Ctrl-C. */
public final class ScratchFolder implements AutoCloseable {

    private final Path path;
    private final Shutdown.Step atShutdown;

    public ScratchFolder() {
        try {
            path = Files.createTempDirectory("specklet-");
        } catch (IOException e) {
            throw new JobException("No temporary folder can be made (" + e.getMessage() + ").", e);
        }
        atShutdown = Shutdown.at(Shutdown.Stage.CLEAN_UP, this::close);
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() {
        try (atShutdown;
                Stream<Path> files = Files.walk(path)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException | UncheckedIOException e) {
            Logger.debug("{} is left behind: {}", path, e.getMessage());
        }
    }
}
