package org.specklet.app.device;

import org.specklet.app.input.Doorbell;
import org.specklet.app.input.InputSource;
import org.specklet.app.rig.Rig;
import org.specklet.core.bus.Ticker;

/** How the bench thread waits when nothing is due. */
public final class IdleStrategy {
    /** Bounds how late an open interlock is noticed. */
    private static final long NAP_NANOS = 5_000_000;

    /** Bounds how late a trigger is noticed. */
    private static final long OBJECT_NAP_NANOS = 100_000;

    private final Ticker ticker;
    private final Doorbell doorbell;
    private final long napNanos;

    public IdleStrategy(Ticker ticker, Doorbell doorbell, long napNanos) {
        this.ticker = ticker;
        this.doorbell = doorbell;
        this.napNanos = napNanos;
    }

    public static IdleStrategy of(Rig rig, Doorbell doorbell) {
        return new IdleStrategy(
                rig.ticker(), doorbell, rig.bench().spec().objectInBeam() ? OBJECT_NAP_NANOS : NAP_NANOS);
    }

    /** Takes what {@link InputSource#nanosUntilDue} gives. A simulated clock jumps, unless it waits for the outside world. */
    public void take(long nanosUntilDue) {
        if (nanosUntilDue != InputSource.UNKNOWN) {
            ticker.sleepNanos(nanosUntilDue == 0 ? napNanos : Math.min(nanosUntilDue, napNanos));
            return;
        }
        long wallStart = System.nanoTime();
        long benchStart = ticker.nanos();
        doorbell.await(napNanos);
        // Keeps a simulated clock up with the wall, or retries and probes would never fall due.
        long lagNanos = (System.nanoTime() - wallStart) - (ticker.nanos() - benchStart);
        if (lagNanos > OBJECT_NAP_NANOS / 2) {
            ticker.sleepNanos(lagNanos);
        }
    }
}
