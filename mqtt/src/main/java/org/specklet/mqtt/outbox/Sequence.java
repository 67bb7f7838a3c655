package org.specklet.mqtt.outbox;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.specklet.core.JobException;
import org.tinylog.Logger;

/**
 * Gives each result its {@code seq}. Numbers are reserved on disk a block ahead, so a crash skips the rest of a block
 * and never repeats one. A clean close hands the rest back. The same file holds the {@code epoch} that names
 * this count, so the two are lost together.
 */
public final class Sequence implements AutoCloseable {
    /** The epoch of a count that began before results had epochs. */
    public static final String FIRST_RELEASE_EPOCH = "00000000";

    static final int BLOCK = 1000;
    /** Version 2 added the epoch. */
    private static final int[] NUMBERS_BY_VERSION = {2, 3};

    private static final long EPOCHS = 1L << Integer.SIZE;

    private final Path path;
    private final NumberFile file;
    private final long epoch;
    private long last;
    private long reserved;
    /** A number above this one was never issued, unless the outbox holds it. */
    private long unqueuedThrough;

    private boolean allQueued;

    public Sequence(Path path) {
        this.path = path;
        try {
            file = new NumberFile(
                    path, NUMBERS_BY_VERSION, 0, 0, ThreadLocalRandom.current().nextLong(1, EPOCHS));
            long[] stored = file.read();
            if (stored == null) {
                file.close();
                throw new JobException(path + ": is damaged, so a seq could name two results. Delete it to go on"
                        + " under a new epoch.");
            }
            reserved = stored[0];
            unqueuedThrough = stored[1];
            epoch = stored[2];
            last = reserved;
        } catch (IOException e) {
            throw unwritable(path, e);
        }
    }

    public String epoch() {
        return HexFormat.of().toHexDigits((int) epoch);
    }

    public synchronized long next() {
        if (last == reserved) {
            store(last + BLOCK);
        }
        return ++last;
    }

    /** The highest number that was issued or skipped. */
    public synchronized long last() {
        return last;
    }

    /** Before the first {@link #next}: the numbers that a crash skipped, given the last one in the outbox. */
    synchronized @Nullable Gap resumeAfter(long lastQueued) {
        long from = Math.max(lastQueued, unqueuedThrough) + 1;
        Gap skipped = from <= reserved ? Gap.of(Gap.Cause.NEVER_ISSUED, from, reserved) : null;
        last = Math.max(last, lastQueued);
        reserved = last;
        unqueuedThrough = last;
        return skipped;
    }

    /** Says whether every number from now on reaches the outbox. Only then can a crash's gap be called never issued. */
    public synchronized void allQueued(boolean allQueued) {
        if (this.allQueued != allQueued) {
            this.allQueued = allQueued;
            unqueuedThrough = last;
            store(reserved);
        }
    }

    private void store(long through) {
        try {
            file.writeDurably(through, allQueued ? unqueuedThrough : through, epoch);
            reserved = through;
        } catch (IOException e) {
            throw unwritable(path, e);
        }
    }

    private static JobException unwritable(Path path, IOException cause) {
        return new JobException(
                path + ": cannot be written (" + cause.getMessage()
                        + "), so results cannot be numbered. Check the disk.",
                cause);
    }

    @Override
    public synchronized void close() {
        try (file) {
            file.writeDurably(last, last, epoch);
        } catch (IOException e) {
            Logger.warn("{}: cannot be written ({}), so the next start skips some numbers", path, e.getMessage());
        }
    }
}
