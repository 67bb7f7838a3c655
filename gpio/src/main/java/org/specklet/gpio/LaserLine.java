package org.specklet.gpio;

import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.Reason;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bench.Laser;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.OutputPin;
import org.specklet.core.bus.Ticker;
import org.tinylog.Logger;

/** A laser that is lit while its pin is high, behind an interlock and a latch. Safe to use from any thread. */
public final class LaserLine implements Laser, AutoCloseable {
    /** Edges are checked at every exposure. The level backs them up, in case one is lost. */
    private static final long LEVEL_CHECK_NANOS = 50_000_000;

    /** How long a lease outlasts its user's longest step. With the watcher's period, that is under 3 s. */
    private static final long GRACE_NANOS = 2_500_000_000L;

    private final OutputPin pin;
    private final @Nullable Interlock interlock;
    private final TripLatch latch;
    private final Ticker ticker;
    private long levelCheckedNanos;
    private @Nullable String tripCause;
    private boolean latchWritten;
    private boolean lit;
    private long leaseNanos;
    private long renewedNanos;
    private volatile boolean lapsed;
    private boolean closed;

    /** {@code pin} must start low. */
    public LaserLine(OutputPin pin, @Nullable Interlock interlock, TripLatch latch, Ticker ticker) {
        this.pin = pin;
        this.interlock = interlock;
        this.latch = latch;
        this.ticker = ticker;
        this.levelCheckedNanos = ticker.nanos();
        readLatch();
    }

    @Override
    public synchronized void on(long longestStepNanos) {
        readLatch();
        checkInterlock(true);
        requireAllowed();
        if (interlock != null) {
            reserveLatch();
        }
        leaseNanos = longestStepNanos + GRACE_NANOS;
        renewedNanos = ticker.nanos();
        lapsed = false;
        lit = true;
        try {
            pin.set(true);
        } catch (BusException e) {
            throw new BenchFault(Reason.NO_LIGHT, "The laser cannot be turned on. " + e.getMessage(), e);
        }
    }

    private void reserveLatch() {
        try {
            latch.reserve();
        } catch (JobException e) {
            throw new BenchFault(
                    Reason.NO_LIGHT, "The laser stays off, since a trip could not be latched. " + e.getMessage(), e);
        }
    }

    @Override
    public synchronized void off() {
        lit = false;
        lapsed = false;
        try {
            if (!closed) {
                pin.set(false);
            }
        } catch (BusException e) {
            Logger.error("The laser may still be ON: cut its power. {}", e.getMessage());
        }
    }

    @Override
    public synchronized void requireSafe() {
        renewedNanos = ticker.nanos();
        checkInterlock(renewedNanos - levelCheckedNanos >= LEVEL_CHECK_NANOS);
        requireAllowed();
        if (lapsed) {
            throw new BenchFault(
                    Reason.NO_LIGHT,
                    "The laser went out, because one exposure hung for seconds. Check the buses and the board's load.");
        }
    }

    @Override
    public boolean lapsed() {
        return lapsed;
    }

    /** For a thread that only keeps watch: trips if the interlock has opened, and ends a lease that has run out. */
    public synchronized void watch() {
        long now = ticker.nanos();
        checkInterlock(now - levelCheckedNanos >= LEVEL_CHECK_NANOS);
        if (lit && now - renewedNanos > leaseNanos) {
            off();
            lapsed = true;
        }
    }

    @Override
    public synchronized void trip(String cause) {
        off();
        if (tripCause != null) {
            return;
        }
        tripCause = cause;
        Logger.error("The laser tripped: {}", cause);
        try {
            latch.set(cause, ticker.epochMillis());
            latchWritten = true;
        } catch (JobException | InputException e) {
            latchWritten = false;
            Logger.error("The trip holds only until specklet restarts. {}", e.getMessage());
        }
    }

    /** Turns the laser off for good, so that a thread that is still running cannot light it again. */
    @Override
    public synchronized void close() {
        off();
        closed = true;
    }

    private void readLatch() {
        if (latch.isSet()) {
            tripCause = latch.cause();
            latchWritten = true;
        } else if (tripCause != null && latchWritten) {
            Logger.info("The laser's trip was cleared");
            tripCause = null;
            if (interlock != null) {
                interlock.hasOpened();
            }
        }
    }

    private void checkInterlock(boolean withLevel) {
        if (interlock == null || closed) {
            return;
        }
        if (withLevel) {
            levelCheckedNanos = ticker.nanos();
        }
        if (interlock.hasOpened() || (withLevel && interlock.isOpen())) {
            trip("the interlock opened");
        }
    }

    private void requireAllowed() {
        if (closed) {
            throw new BenchFault(Reason.NO_LIGHT, "The laser is off, because specklet is stopping.");
        }
        if (tripCause != null) {
            throw new BenchFault(
                    Reason.LASER_TRIPPED,
                    "The laser is latched off: " + tripCause + ". Make the bench safe, then run `"
                            + latch.clearCommand() + "` at the device.");
        }
    }
}
