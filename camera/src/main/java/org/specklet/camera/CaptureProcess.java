package org.specklet.camera;

import java.io.IOException;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Threads;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.FrameFormat;
import org.specklet.core.bus.FrameSource;

/**
 * Frames from a child process. The bench's thread reads its output; one helper thread keeps its log, and another ends
 * it when it falls silent, which wakes the reader.
 */
public final class CaptureProcess implements FrameSource {
    private static final long WATCH_MILLIS = 50;
    private static final Duration END_LIMIT = Duration.ofSeconds(1);
    private static final int LOG_CHARS = 8192;
    /** Programs take seconds to find a camera and start it. */
    private static final int START_PATIENCE = 5;

    private final CaptureProgram program;
    private final long patienceNanos;
    private @Nullable Child child;
    private byte[] discarded = new byte[0];

    /** {@code patience} is the longest wait for a frame. */
    public CaptureProcess(CaptureProgram program, Duration patience) {
        this.program = program;
        this.patienceNanos = patience.toNanos();
    }

    @Override
    public FrameFormat start() {
        close();
        List<String> command = program.prepare();
        try {
            Child started = new Child(command.get(0), new ProcessBuilder(command).start());
            child = started;
            started.expectOutputWithin(START_PATIENCE * patienceNanos);
            FrameFormat format = started.awaitFormat();
            discarded = new byte[format.frameBytes()];
            started.fill(discarded);
            return format;
        } catch (IOException e) {
            throw new BusException(command.get(0) + " cannot be run. " + program.cure(), e);
        }
    }

    /** What waits in the pipe, what the program holds, and the frame that the sensor is exposing. */
    @Override
    public int backlog() {
        Child running = running();
        try {
            int piped = running.process.getInputStream().available();
            return (piped + discarded.length - 1) / discarded.length + program.buffers() + 1;
        } catch (IOException e) {
            throw running.failure();
        }
    }

    @Override
    public void skip() {
        read(discarded);
    }

    @Override
    public void read(byte[] frame) {
        Child running = running();
        running.expectOutputWithin(patienceNanos);
        running.fill(frame);
    }

    private Child running() {
        return Objects.requireNonNull(child, "the capture was not started");
    }

    @Override
    public void close() {
        if (child != null) {
            child.close();
            child = null;
        }
    }

    /** One run of the program. */
    private final class Child {
        private final String name;
        private final Process process;
        private final StringBuilder log = new StringBuilder();
        private final Thread logKeeper;
        private final Thread watchdog;
        private volatile boolean awaited;
        private volatile long deadlineNanos;
        private volatile boolean silent;

        Child(String name, Process process) {
            this.name = name;
            this.process = process;
            logKeeper = Threads.start("camera-log", this::keepLog);
            watchdog = Threads.start("camera-watchdog", this::watch);
        }

        void expectOutputWithin(long nanos) {
            deadlineNanos = System.nanoTime() + nanos;
            awaited = true;
        }

        FrameFormat awaitFormat() {
            while (true) {
                boolean ended = !logKeeper.isAlive();
                FrameFormat format = program.format(logText());
                if (format != null) {
                    return format;
                }
                if (ended || Thread.currentThread().isInterrupted()) {
                    throw failure();
                }
                awaitEndOfLog(WATCH_MILLIS);
            }
        }

        void fill(byte[] frame) {
            try {
                if (process.getInputStream().readNBytes(frame, 0, frame.length) < frame.length) {
                    throw failure();
                }
                awaited = false;
            } catch (IOException e) {
                throw failure();
            }
        }

        BusException failure() {
            awaitEndOfLog(10 * WATCH_MILLIS);
            String lastWords =
                    logText().strip().lines().reduce((earlier, later) -> later).orElse("nothing");
            return new BusException(name
                    + (silent ? " fell silent. " : " ended, and last said \"" + lastWords + "\". ")
                    + program.cure());
        }

        void close() {
            end();
            Threads.join(watchdog, END_LIMIT);
            Threads.join(logKeeper, END_LIMIT);
        }

        /** Waits for the end, since the camera stays claimed until then. */
        private void end() {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            process.onExit()
                    .completeOnTimeout(process, END_LIMIT.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        }

        private void watch() {
            try {
                while (!process.waitFor(WATCH_MILLIS, TimeUnit.MILLISECONDS)) {
                    if (awaited && System.nanoTime() - deadlineNanos > 0) {
                        silent = true;
                        end();
                    }
                }
            } catch (InterruptedException e) {
                end();
            }
        }

        private void keepLog() {
            char[] chunk = new char[1024];
            try (Reader errors = process.errorReader(StandardCharsets.UTF_8)) {
                for (int count = errors.read(chunk); count >= 0; count = errors.read(chunk)) {
                    synchronized (log) {
                        log.append(chunk, 0, count).delete(0, Math.max(0, log.length() - LOG_CHARS));
                    }
                }
            } catch (IOException e) {
                // The process was ended, and its log with it.
            }
        }

        private String logText() {
            synchronized (log) {
                return log.toString();
            }
        }

        private void awaitEndOfLog(long millis) {
            Threads.join(logKeeper, Duration.ofMillis(millis));
        }
    }
}
