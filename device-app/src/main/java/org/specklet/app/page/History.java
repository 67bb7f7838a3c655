package org.specklet.app.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.app.device.Health;

/** Health over time in bounded memory: a point a second at first, and coarser as the run grows, up to about a week. */
final class History {
    private static final int POINTS = 600;
    private static final int LONGEST_STEP_SECONDS = 1024;

    /**
     * The stretch of time that ends {@code seconds} after the start.
     *
     * @param correlation the lowest in it; NaN if the light was never measured, like {@code light}
     * @param heals how many there were in it
     */
    record Point(long seconds, double correlation, double light, double rate, long heals) {
        Point then(Point later) {
            double lowest = Double.isNaN(later.correlation) || correlation < later.correlation
                    ? correlation
                    : later.correlation;
            return new Point(
                    later.seconds,
                    lowest,
                    Double.isNaN(later.light) ? light : later.light,
                    later.rate,
                    heals + later.heals);
        }

        List<@Nullable Object> toList() {
            return Arrays.asList(seconds, rounded(correlation), rounded(light), rounded(rate), heals);
        }

        private static @Nullable Double rounded(double value) {
            return Double.isNaN(value) ? null : Math.round(value * 1000) / 1000.0;
        }
    }

    private List<Point> points = new ArrayList<>();
    private @Nullable Point unfinished;
    private int stepSeconds = 1;
    private long seconds;
    private long heals;

    /** Call once a second. */
    synchronized void sample(Health health) {
        Point now = new Point(
                ++seconds,
                health.fieldCorrelation(),
                health.lightLevel(),
                health.ratePerSecond(),
                health.heals() - heals);
        heals = health.heals();
        unfinished = unfinished == null ? now : unfinished.then(now);
        if (seconds % stepSeconds != 0) {
            return;
        }
        points.add(unfinished);
        unfinished = null;
        if (points.size() == POINTS && stepSeconds < LONGEST_STEP_SECONDS) {
            halve();
        } else if (points.size() == POINTS) {
            points.remove(0);
        }
    }

    private void halve() {
        List<Point> merged = new ArrayList<>();
        for (int i = 0; i < POINTS; i += 2) {
            merged.add(points.get(i).then(points.get(i + 1)));
        }
        points = merged;
        stepSeconds *= 2;
    }

    synchronized List<Point> points() {
        return List.copyOf(points);
    }
}
