package org.specklet.station.demo;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.specklet.core.JobException;
import org.tinylog.Logger;

/** A temporary folder that is deleted on close. After Ctrl-C, the program waits a moment for that. */
public final class ScratchFolder implements AutoCloseable {
    private static final int WAIT_SECONDS = 2;

    private final Path path;
    private final CountDownLatch closed = new CountDownLatch(1);

    public ScratchFolder() {
        try {
            path = Files.createTempDirectory("specklet-");
        } catch (IOException e) {
            throw new JobException("No temporary folder can be made (" + e.getMessage() + ").", e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::closeAtExit));
    }

    public Path path() {
        return path;
    }

    private void closeAtExit() {
        try {
            if (!closed.await(WAIT_SECONDS, TimeUnit.SECONDS)) {
                close();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        try (Stream<Path> files = Files.walk(path)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException | UncheckedIOException e) {
            Logger.debug("{} is left behind: {}", path, e.getMessage());
        }
        closed.countDown();
    }
}
