package org.specklet.app.publish;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.specklet.core.result.Result;
import org.tinylog.core.LogEntry;
import org.tinylog.core.LogEntryValue;
import org.tinylog.writers.Writer;

/** Keeps the last lines of the log for the {@code log} command. tinylog makes it, as tinylog.properties says. */
public final class RecentLog implements Writer {
    static final int MAX_LINES = 200;

    private static final int MAX_LINE_CHARS = 500;
    private static final Deque<String> LINES = new ArrayDeque<>();

    /** tinylog passes the writer's settings, and there are none. */
    public RecentLog(Map<String, String> unused) {}

    static List<String> newestFirst() {
        synchronized (LINES) {
            return List.copyOf(LINES);
        }
    }

    @Override
    public Collection<LogEntryValue> getRequiredLogEntryValues() {
        return List.of(LogEntryValue.LEVEL, LogEntryValue.MESSAGE, LogEntryValue.EXCEPTION);
    }

    @Override
    public void write(LogEntry entry) {
        String line = Result.formatTime(Instant.now()) + " " + entry.getLevel() + " " + entry.getMessage()
                + (entry.getException() == null ? "" : ": " + entry.getException());
        synchronized (LINES) {
            LINES.addFirst(line.substring(0, Math.min(line.length(), MAX_LINE_CHARS)));
            if (LINES.size() > MAX_LINES) {
                LINES.removeLast();
            }
        }
    }

    @Override
    public void flush() {
        // Nothing is buffered.
    }

    @Override
    public void close() {
        // Nothing is held open.
    }
}
