package org.specklet.core.bench;

import org.specklet.core.bus.Ticker;

/** Lights a bench's laser, and lights it again when it has gone out while nobody used the bench. */
final class Illumination {
    private final Laser laser;
    private final Ticker ticker;
    private final BenchSettings settings;
    private long longestStepNanos;

    Illumination(BenchParts parts, BenchSettings settings) {
        this.laser = parts.laser();
        this.ticker = parts.ticker();
        this.settings = settings;
    }

    /** {@code scanNanos} is how long the detector takes over one reading of all its modes. */
    void light(long scanNanos) {
        longestStepNanos = Math.max(settings.laserSettleNanos(), settings.settleNanos() + scanNanos);
        relight();
    }

    /** For just before an exposure. */
    void keepLit() {
        if (laser.lapsed()) {
            relight();
        }
        laser.requireSafe();
    }

    private void relight() {
        laser.on(longestStepNanos);
        ticker.sleepNanos(settings.laserSettleNanos());
    }
}
