package org.specklet.cli.check;

import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.specklet.core.Spread;
import org.specklet.core.math.Rows;

/** Bars of each detector's light, for aligning the optics. */
final class LiveBars {
    private static final int MAX_BARS = 24;
    private static final int WIDTH = 50;
    private static final int PATTERNS = 8;
    private static final long REFRESH_MILLIS = 100;

    private LiveBars() {}

    /** Each bar is solid up to the mean over a few patterns, and dotted up to their peak. Its scale is a square root. */
    @SuppressWarnings("SystemConsoleNull") // Console.isTerminal needs Java 22.
    static void show(BareBench bench, long waitNanos, long refreshes) {
        bench.light();
        int[] shown = Spread.over(bench.channels().length, MAX_BARS);
        for (long refresh = 0; refresh < refreshes && !System.out.checkError(); refresh++) {
            float[][] byChannel = Rows.transpose(
                    bench.show(bench.patterns(bench.isCamera() ? 1 : PATTERNS, refresh), index -> waitNanos));
            String back = System.console() != null ? "\033[" + shown.length + "A" : "\n";
            StringBuilder screen = new StringBuilder(refresh == 0 ? "" : back);
            for (int channel : shown) {
                float[] light = byChannel[channel];
                double peak = IntStream.range(0, light.length)
                        .mapToDouble(i -> light[i])
                        .max()
                        .orElseThrow();
                int solid = cells(Rows.mean(light));
                screen.append(String.format(
                        Locale.ROOT,
                        "%7d |%-" + WIDTH + "s| %5.1f%% %-9s\n",
                        bench.channels()[channel],
                        "#".repeat(solid) + ".".repeat(Math.max(0, cells(peak) - solid)),
                        100 * Rows.mean(light),
                        peak + bench.dark()[channel] >= 0.998 ? "saturated" : ""));
            }
            System.out.print(screen);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(REFRESH_MILLIS));
        }
    }

    private static int cells(double share) {
        return (int) Math.round(WIDTH * Math.sqrt(Math.max(0, Math.min(1, share))));
    }
}
