package org.specklet.cli.common;

import java.util.Locale;
import org.specklet.core.Progress;

/** Shows each task's progress and time left on standard error: in place on a terminal, else a line now and then. */
public final class ConsoleProgress implements Progress {
    private static final long TERMINAL_PERIOD_NANOS = 200_000_000L;
    private static final long LOG_PERIOD_NANOS = 3_000_000_000L;
    private static final long BRIEF_NANOS = 500_000_000L;

    @SuppressWarnings("SystemConsoleNull") // Console.isTerminal needs Java 22.
    private final boolean terminal = System.console() != null;

    private String task = "";
    private long startNanos;
    private long shownNanos;
    private boolean finished;

    @Override
    public synchronized void report(String task, long done, long total) {
        long now = System.nanoTime();
        boolean started = !task.equals(this.task) || (finished && done < total);
        if (started) {
            this.task = task;
            startNanos = now;
        } else if (finished
                || (done < total && now - shownNanos < (terminal ? TERMINAL_PERIOD_NANOS : LOG_PERIOD_NANOS))) {
            return;
        }
        finished = done >= total;
        shownNanos = now;
        double elapsedSeconds = (now - startNanos) / 1e9;
        String time = finished
                ? String.format(Locale.ROOT, " in %.1f s", elapsedSeconds)
                : started || done == 0
                        ? ""
                        : String.format(Locale.ROOT, ", %.0f s left", elapsedSeconds * (total - done) / done);
        String line = task + ": " + (finished ? 100 : 100 * done / total) + "%" + time;
        // A step that was over in a moment is not worth a line.
        boolean brief = now - startNanos < BRIEF_NANOS;
        if (terminal) {
            System.err.print("\r\033[K" + (!finished ? line : brief ? "" : line + "\n"));
        } else if (!brief) {
            System.err.print(line + "\n");
        }
    }
}
