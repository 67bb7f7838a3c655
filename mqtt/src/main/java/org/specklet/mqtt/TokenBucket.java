package org.specklet.mqtt;

import java.util.function.LongSupplier;

/** A rate limit that allows short bursts. It starts full, and any thread may use it. */
public final class TokenBucket {
    private final double perNano;
    private final int burst;
    private final LongSupplier nanos;
    private double tokens;
    private long countedNanos;

    public TokenBucket(double perSecond, int burst, LongSupplier nanos) {
        this.perNano = perSecond / 1e9;
        this.burst = burst;
        this.nanos = nanos;
        tokens = burst;
        countedNanos = nanos.getAsLong();
    }

    /** Whether {@link #take} would succeed now. */
    public synchronized boolean hasToken() {
        long now = nanos.getAsLong();
        tokens = Math.min(burst, tokens + (now - countedNanos) * perNano);
        countedNanos = now;
        return tokens >= 1;
    }

    public synchronized boolean take() {
        boolean allowed = hasToken();
        tokens -= allowed ? 1 : 0;
        return allowed;
    }
}
