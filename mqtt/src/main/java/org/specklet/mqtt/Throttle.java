package org.specklet.mqtt;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rate that a broker accepts, for brokers such as AWS IoT that discard what comes faster and say nothing.
 * There is no limit until a message goes unacknowledged. For one thread.
 */
final class Throttle {
    private static final long SECOND_NANOS = TimeUnit.SECONDS.toNanos(1);
    /** The share of the measured rate that is used, which leaves room for jitter on the way. */
    private static final double MARGIN = 0.93;

    private static final double SLOWEST_PER_SECOND = 5;
    /** A limit that has held this long is raised, since the loss may have had another cause. */
    private static final long RAISE_AFTER_NANOS = TimeUnit.MINUTES.toNanos(1);

    private static final double RAISE = 1.25;
    /** A burst is what this many seconds allow. */
    private static final double BURST_SECONDS = 0.04;

    private static final int REMEMBERED_SENDS = 2048;

    private final LongSupplier nanos;
    private final long[] sentNanos = new long[REMEMBERED_SENDS];
    private long sends;
    private double perSecond = Double.POSITIVE_INFINITY;
    private long limitedNanos;
    private @Nullable TokenBucket bucket;

    Throttle(LongSupplier nanos) {
        this.nanos = nanos;
    }

    boolean allows() {
        if (bucket != null && nanos.getAsLong() - limitedNanos > RAISE_AFTER_NANOS) {
            limit(perSecond * RAISE);
        }
        return bucket == null || bucket.hasToken();
    }

    void sent() {
        sentNanos[(int) (sends++ % REMEMBERED_SENDS)] = nanos.getAsLong();
        if (bucket != null) {
            bucket.take();
        }
    }

    /**
     * Slows down after a loss. What passed in the second after it is the broker's steady rate, unless there was little
     * to send. What passed in the second before it may include a burst, so that counts for half the old limit at most.
     *
     * @param lostNanos when the first discarded message was sent
     * @param passedNanos when each later message that was acknowledged was sent
     */
    void discarded(long lostNanos, LongStream passedNanos) {
        if (bucket != null && lostNanos - limitedNanos < SECOND_NANOS) {
            return; // The broker was still counting what was sent at the old rate.
        }
        long before = Arrays.stream(sentNanos, 0, (int) Math.min(sends, REMEMBERED_SENDS))
                .filter(sent -> sent - lostNanos < 0 && lostNanos - sent <= SECOND_NANOS)
                .count();
        long after = passedNanos.filter(sent -> sent - lostNanos < SECOND_NANOS).count();
        limit(Math.max(
                SLOWEST_PER_SECOND, MARGIN * Math.max((double) after, Math.min((double) before, perSecond / 2))));
    }

    /** Forgets the limit, when the losses turn out to have had another cause. */
    void lift() {
        perSecond = Double.POSITIVE_INFINITY;
        bucket = null;
    }

    double perSecond() {
        return perSecond;
    }

    private void limit(double newPerSecond) {
        perSecond = newPerSecond;
        limitedNanos = nanos.getAsLong();
        bucket = new TokenBucket(perSecond, (int) Math.ceil(1 + perSecond * BURST_SECONDS), nanos);
    }
}
