package org.specklet.benchmarks;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/** Timing, and the table's rows. */
final class Measure {
    static final Path ROOT = Path.of(System.getProperty("specklet.root"));

    private Measure() {}

    static double seconds(Runnable job) {
        long start = System.nanoTime();
        job.run();
        return (System.nanoTime() - start) / 1e9;
    }

    static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }

    static void row(String what, String target, boolean met, String format, Object... values) {
        String verdict = met ? "yes" : "**no**";
        System.out.printf(
                "| %s | %s | %s | %s |%n",
                what,
                new java.util.Formatter(Locale.ROOT).format(format, values),
                target,
                target.isEmpty() ? "" : verdict);
    }
}
