package org.specklet.app.drift;

import org.jspecify.annotations.Nullable;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bench.LiveOptics;
import org.specklet.core.bus.Ticker;

/** Decides when the laser is lit: it renews the dark level, and keeps the laser off through faults and rests. */
final class LaserKeeper {
    private static final long RETRY_NANOS = 1_000_000_000L;

    private final LiveOptics bench;
    private final Ticker ticker;
    private final long darkPeriodNanos;
    private @Nullable BenchFault fault;
    private boolean lit;
    private boolean dozing;
    private long failures;
    private long retryNanos;
    private long darkDueNanos;

    LaserKeeper(LiveOptics bench, Ticker ticker, long darkPeriodNanos) {
        this.bench = bench;
        this.ticker = ticker;
        this.darkPeriodNanos = darkPeriodNanos;
    }

    /** Whether the laser must stay off for now. */
    boolean resting() {
        return !lit && (fault != null || dozing) && ticker.nanos() - retryNanos < 0;
    }

    /** Throws if the laser has tripped. */
    void keepLit() {
        if (lit) {
            bench.keepLit();
        }
    }

    /** Measures the dark level and lights the laser, if that is due, and says whether it was. */
    boolean lightIfDue() {
        if (lit && !darkDue()) {
            return false;
        }
        dozing = false;
        bench.start();
        lit = true;
        darkDueNanos = ticker.nanos() + darkPeriodNanos;
        return true;
    }

    boolean darkDue() {
        return ticker.nanos() - darkDueNanos >= 0;
    }

    void renewDarkNow() {
        darkDueNanos = ticker.nanos();
    }

    void darken() {
        bench.rest();
        lit = false;
    }

    void doze(long nanos) {
        darken();
        dozing = true;
        retryNanos = ticker.nanos() + nanos;
    }

    void wake() {
        dozing = false;
    }

    void fail(BenchFault cause) {
        darken();
        fault = cause;
        failures++;
        retryNanos = ticker.nanos() + RETRY_NANOS;
    }

    /** Lighting the laser does not end a fault. Only sound readings do. */
    void clearFault() {
        fault = null;
    }

    boolean usable() {
        return lit && fault == null;
    }

    boolean dozing() {
        return dozing;
    }

    @Nullable
    BenchFault fault() {
        return fault;
    }

    long failures() {
        return failures;
    }
}
