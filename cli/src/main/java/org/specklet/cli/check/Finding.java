package org.specklet.cli.check;

import java.util.Locale;

/**
 * One line of the bring-up report.
 *
 * @param advice what to change; empty when all is well
 */
record Finding(Level level, String subject, String measured, String advice) {
    private static final long MILLIS_FROM_NANOS = 10_000_000;

    enum Level {
        OK,
        WARN,
        FAIL
    }

    static Finding ok(String subject, String measured) {
        return new Finding(Level.OK, subject, measured, "");
    }

    static Finding fail(String subject, String measured, String advice) {
        return new Finding(Level.FAIL, subject, measured, advice);
    }

    Finding warnIf(boolean doubtful, String cure) {
        return doubtful && level == Level.OK ? new Finding(Level.WARN, subject, measured, cure) : this;
    }

    Finding failIf(boolean broken, String cure) {
        return broken && level != Level.FAIL ? fail(subject, measured, cure) : this;
    }

    static String percent(double share) {
        return String.format(Locale.ROOT, share < 0.1 ? "%.2f%%" : "%.1f%%", 100 * share);
    }

    static String time(long nanos) {
        return nanos < MILLIS_FROM_NANOS
                ? String.format(Locale.ROOT, "%.0f µs", nanos / 1e3)
                : String.format(Locale.ROOT, "%.1f ms", nanos / 1e6);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%-5s %-13s %s", level, subject, measured)
                + (advice.isEmpty() ? "" : "\n" + " ".repeat(20) + advice);
    }
}
