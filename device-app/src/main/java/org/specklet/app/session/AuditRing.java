package org.specklet.app.session;

import java.nio.file.Path;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.device.CycleLog;
import org.specklet.app.state.AuditFolder;
import org.specklet.app.state.StateDirectory;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.RecordingWriter;
import org.specklet.core.recording.Setup;
import org.tinylog.Logger;

/**
 * The raw readings behind recent results: recordings in {@code audit/}, each named by its first {@code seq}, of which
 * the oldest are deleted. It never stops the device.
 */
public final class AuditRing implements CycleLog {
    private static final int SEGMENTS = 8;
    private static final long RETRY_NANOS = 60_000_000_000L;

    private final Path folder;
    private final long maxBytes;
    private @Nullable RecordingWriter segment;
    private @Nullable Setup setup;
    private long fullBytes;
    private long retryNanos = System.nanoTime();

    AuditRing(StateDirectory state, long maxBytes) {
        this.folder = state.folder(AuditFolder.NAME);
        this.maxBytes = maxBytes;
    }

    /** The recordings of a config's ring, by their first {@code seq}. */
    public static NavigableMap<Long, Path> segments(Config config) {
        return AuditFolder.segments(StateDirectory.locate(config).resolve(AuditFolder.NAME));
    }

    @Override
    public void add(Setup next, Cycle cycle) {
        try {
            if (segment != null && segment.bytes() >= fullBytes) {
                close();
            }
            if (segment == null && System.nanoTime() - retryNanos >= 0) {
                segment = open(next, cycle.seq());
            } else if (segment != null && !next.equals(setup)) {
                segment.begin(next);
                prune(segment.bytes());
            }
            setup = next;
            if (segment != null) {
                segment.add(cycle);
            }
        } catch (JobException | InputException e) {
            giveUpForNow(e);
        }
    }

    private RecordingWriter open(Setup first, long seq) {
        RecordingWriter opened = RecordingWriter.create(folder.resolve(seq + ".rec"), first);
        fullBytes = opened.bytes() + maxBytes / SEGMENTS;
        prune(fullBytes);
        return opened;
    }

    /** Leaves room for the newest segment to reach its full size. */
    private void prune(long newestBytes) {
        long bytes = Math.max(newestBytes, fullBytes);
        for (Path older : AuditFolder.segments(folder).descendingMap().values().stream()
                .skip(1)
                .toList()) {
            bytes += older.toFile().length();
            if (bytes > maxBytes) {
                older.toFile().delete();
            }
        }
    }

    @Override
    public void flush() {
        try {
            if (segment != null) {
                segment.flush();
            }
        } catch (JobException e) {
            giveUpForNow(e);
        }
    }

    private void giveUpForNow(RuntimeException cause) {
        Logger.warn("The audit ring keeps nothing for a minute: {}", cause.getMessage());
        retryNanos = System.nanoTime() + RETRY_NANOS;
        close();
    }

    @Override
    public void close() {
        try (RecordingWriter closing = segment) {
            segment = null;
        } catch (JobException e) {
            Logger.warn("The audit ring lost its last readings: {}", e.getMessage());
        }
    }
}
