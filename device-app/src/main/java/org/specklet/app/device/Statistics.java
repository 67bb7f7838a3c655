package org.specklet.app.device;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.LongSummaryStatistics;
import org.jspecify.annotations.Nullable;
import org.specklet.core.result.Result;

/** Counts, rate and latency of the results that are safe. The writer thread adds to it, and any thread may read it. */
final class Statistics {
    private static final int WINDOW = 1024;
    private static final int RECENT_RESULTS = 20;
    private static final long RATE_WINDOW_NANOS = 10_000_000_000L;

    private final long[] latencyNanos = new long[WINDOW];
    private final long[] finishedNanos = new long[WINDOW];
    private final Deque<Result> recent = new ArrayDeque<>();
    private DeviceSnapshot.@Nullable FinishedCycle latest;
    private long results;
    private long rejects;

    /** A result, with the time that it took and the moment at which it was decided. */
    record Timed(Result result, long latencyNanos, long finishedNanos) {}

    /** Latencies are of the last 1,024 results, and the rate is of the last ten seconds. */
    record Summary(
            long results,
            long rejects,
            double ratePerSecond,
            double p50Millis,
            double p99Millis,
            double maxMillis,
            DeviceSnapshot.@Nullable FinishedCycle latest,
            Duration sinceLatest,
            List<Result> recent) {}

    /** {@code last} is the cycle of the batch's last result. */
    synchronized void add(List<Timed> batch, DeviceSnapshot.FinishedCycle last) {
        for (Timed timed : batch) {
            latencyNanos[(int) (results % WINDOW)] = timed.latencyNanos();
            finishedNanos[(int) (results % WINDOW)] = timed.finishedNanos();
            results++;
            rejects += timed.result().label() == null ? 1 : 0;
            recent.addFirst(timed.result());
            if (recent.size() > RECENT_RESULTS) {
                recent.removeLast();
            }
        }
        latest = last;
    }

    synchronized Summary summary(long nowNanos) {
        int count = (int) Math.min(results, WINDOW);
        if (count == 0) {
            return new Summary(0, 0, 0, 0, 0, 0, null, Duration.ZERO, List.of());
        }
        long[] sorted = Arrays.stream(latencyNanos, 0, count).sorted().toArray();
        LongSummaryStatistics ages = Arrays.stream(finishedNanos, 0, count)
                .map(finished -> nowNanos - finished)
                .filter(age -> age < RATE_WINDOW_NANOS)
                .summaryStatistics();
        long spanNanos = ages.getCount() == WINDOW ? Math.max(1, ages.getMax()) : RATE_WINDOW_NANOS;
        return new Summary(
                results,
                rejects,
                ages.getCount() * 1e9 / spanNanos,
                sorted[count / 2] / 1e6,
                sorted[count * 99 / 100] / 1e6,
                sorted[count - 1] / 1e6,
                latest,
                Duration.ofNanos(Math.max(0, nowNanos - finishedNanos[(int) ((results - 1) % WINDOW)])),
                List.copyOf(recent));
    }
}
