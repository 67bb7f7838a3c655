package org.specklet.app.input;

import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Threads;

/** Rows that a thread of their own reads ahead, a bounded number at a time. */
public final class FileInputs implements InputSource, AutoCloseable {
    /** Nothing can wake a reader that waits on standard input, so the stop waits only briefly. */
    private static final Duration STOP_LIMIT = Duration.ofMillis(200);

    private static final int READ_AHEAD = 256;
    private static final long REFILL_NANOS = 1_000_000_000L;

    private final Queue<Input> rows = new ConcurrentLinkedQueue<>();
    private final AtomicInteger waiting = new AtomicInteger();
    private final Doorbell room = new Doorbell();
    private final Thread reader;
    private volatile boolean exhausted;
    private volatile boolean closed;
    private volatile @Nullable RuntimeException failure;

    /** Rings {@code bench} when a row is ready. Closes {@code source} at its end. */
    public FileInputs(Supplier<InputReader> source, Doorbell bench) {
        reader = Threads.start("inputs", () -> read(source, bench));
    }

    private void read(Supplier<InputReader> opener, Doorbell bench) {
        try (InputReader source = opener.get()) {
            for (Input row = source.next(); row != null && !closed; row = source.next()) {
                rows.add(row);
                waiting.incrementAndGet();
                bench.ring();
                while (waiting.get() >= READ_AHEAD && !closed) {
                    room.await(REFILL_NANOS);
                }
            }
        } catch (RuntimeException e) {
            failure = e;
        } finally {
            exhausted = true;
            bench.ring();
        }
    }

    @Override
    public @Nullable Input poll() {
        Input row = rows.poll();
        if (row != null && waiting.decrementAndGet() <= READ_AHEAD / 2) {
            room.ring();
        }
        return row;
    }

    @Override
    public boolean patient() {
        return true;
    }

    @Override
    public long nanosUntilDue() {
        return rows.isEmpty() ? UNKNOWN : 0;
    }

    /** Throws what stopped the reader, once every row before it has been taken. */
    @Override
    public boolean ended() {
        boolean ended = exhausted && rows.isEmpty();
        RuntimeException cause = failure;
        if (ended && cause != null) {
            throw cause;
        }
        return ended;
    }

    @Override
    public void close() {
        closed = true;
        room.ring();
        Threads.join(reader, STOP_LIMIT);
    }
}
