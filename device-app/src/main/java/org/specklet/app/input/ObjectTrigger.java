package org.specklet.app.input;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.core.bus.InputPin;
import org.specklet.core.bus.Ticker;

/** Starts a cycle for each object, from a sensor's edge or a timer, and knows when the beam is empty. */
public final class ObjectTrigger implements InputSource, Beam {
    /** An object may still clip the beam just after its sensor lets go. */
    public static final long CLEARANCE_NANOS = 20_000_000;

    private final @Nullable InputPin sensor;
    private final boolean activeHigh;
    private final long delayNanos;
    private final long dwellNanos;
    private final long periodNanos;
    private final Ticker ticker;
    private final AtomicLong missed = new AtomicLong();

    private long arrivals;
    private boolean armed;
    private long dueNanos;

    private long leavesNanos;
    private long clearNanos;
    private long edgesAtStart;

    /** {@code sensor} counts the edges at which objects arrive. */
    public ObjectTrigger(Config config, @Nullable InputPin sensor, Ticker ticker) {
        requireSettled(config);

        activeHigh = config.get(DeviceKeys.ACTIVE_HIGH);
        this.sensor = sensor;
        delayNanos = config.nanos(DeviceKeys.DELAY_MS);
        dwellNanos = config.nanos(DeviceKeys.DWELL_MS);
        periodNanos = config.nanos(DeviceKeys.PERIOD_MS);
        this.ticker = ticker;
        clearNanos = ticker.nanos();
        dueNanos = clearNanos + periodNanos;
        arrivals = arrivalEdges();
    }

    private static void requireSettled(Config config) {
        if (!config.has(DeviceKeys.TRIGGER_PIN) && !config.has(DeviceKeys.PERIOD_MS)) {
            throw config.error(
                    DeviceKeys.TRIGGER_PIN, "is missing. Name the sensor's pin, or set object.period_ms for a timer.");
        }
        if (config.has(DeviceKeys.PERIOD_MS) && (config.has(DeviceKeys.DWELL_MS) || config.has(DeviceKeys.DELAY_MS))) {
            throw config.error(
                    DeviceKeys.PERIOD_MS, "sets a timer, which has no delay_ms or dwell_ms. Remove them or it.");
        }
    }

    @Override
    public @Nullable Input poll() {
        long now = look();
        if (now - dueNanos < 0 || !(periodNanos > 0 ? tick(now) : armed)) {
            return null;
        }
        armed = false;
        edgesAtStart = arrivalEdges();
        return Input.UNSEEN;
    }

    private boolean tick(long now) {
        long skipped = (now - dueNanos) / periodNanos;
        dueNanos += (skipped + 1) * periodNanos;
        boolean wanted = sensor == null || active();
        missed.addAndGet(wanted ? skipped : 0);
        return wanted;
    }

    /** Takes note of the edges since the last look, and gives the time. */
    private long look() {
        long now = ticker.nanos();
        long fresh = arrivalEdges() - arrivals;
        arrivals += fresh;
        if (sensor != null && fresh > 0 && periodNanos == 0) {
            missed.addAndGet(armed ? fresh : fresh - 1);
            armed = true;
            dueNanos = sensor.edgeNanos(arrivals) + delayNanos;
            leavesNanos = dueNanos + dwellNanos;
            clearNanos = leavesNanos + CLEARANCE_NANOS;
        }
        if (active() && now + CLEARANCE_NANOS - clearNanos > 0) {
            clearNanos = now + CLEARANCE_NANOS;
        }

        return now;
    }

    @Override
    public boolean endCycle() {
        boolean undisturbed = arrivalEdges() == edgesAtStart;
        long now = look();
        boolean followed = armed;
        if (followed) {
            armed = false;
            missed.incrementAndGet();
        }
        if (dwellNanos > 0) {
            return !followed && now - leavesNanos <= 0;
        }
        return sensor == null || (undisturbed && !followed && active());
    }

    @Override
    public long stamp() {
        return look() - clearNanos < 0 || armed ? OCCUPIED : arrivalEdges();
    }

    @Override
    public boolean sensed() {
        return sensor != null;
    }

    @Override
    public long missedTriggers() {
        return missed.get();
    }

    @Override
    public boolean patient() {
        return false;
    }

    @Override
    public long nanosUntilDue() {
        return armed || sensor == null ? Math.max(0, dueNanos - ticker.nanos()) : UNKNOWN;
    }

    @Override
    public boolean ended() {
        return false;
    }

    private boolean active() {
        return sensor != null && sensor.isHigh() == activeHigh;
    }

    private long arrivalEdges() {
        return sensor == null ? 0 : sensor.edges();
    }
}
