package org.specklet.app.input;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.config.Key;
import org.specklet.core.bus.Board;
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
    private long lookedNanos;
    private long leavesNanos;
    private long clearNanos;
    private long edgesAtStart;

    public ObjectTrigger(Config config, Board board) {
        requireSettled(config);
        Integer pin = config.find(DeviceKeys.TRIGGER_PIN);
        activeHigh = config.get(DeviceKeys.ACTIVE_HIGH);
        sensor = pin == null ? null : openSensor(board, pin, activeHigh);
        delayNanos = nanos(config, DeviceKeys.DELAY_MS);
        dwellNanos = nanos(config, DeviceKeys.DWELL_MS);
        periodNanos = nanos(config, DeviceKeys.PERIOD_MS);
        ticker = board.ticker();
        lookedNanos = ticker.nanos();
        clearNanos = lookedNanos;
        dueNanos = lookedNanos + periodNanos;
        arrivals = arrivalEdges();
    }

    private static InputPin openSensor(Board board, int pin, boolean activeHigh) {
        return activeHigh
                ? board.inputPin(pin, Board.Pull.DOWN, Board.Edge.RISING)
                : board.inputPin(pin, Board.Pull.UP, Board.Edge.FALLING);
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

    private static long nanos(Config config, Key<Double> millis) {
        Double value = config.find(millis);
        return value == null ? 0 : Math.round(value * 1e6);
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
        if (fresh > 0 && periodNanos == 0) {
            missed.addAndGet(armed ? fresh : fresh - 1);
            armed = true;
            dueNanos = now + delayNanos;
            // The edge came some time after the last look, so the object may leave this early.
            leavesNanos = lookedNanos + delayNanos + dwellNanos;
            clearNanos = dueNanos + dwellNanos + CLEARANCE_NANOS;
        }
        if (active() && now + CLEARANCE_NANOS - clearNanos > 0) {
            clearNanos = now + CLEARANCE_NANOS;
        }
        lookedNanos = now;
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
