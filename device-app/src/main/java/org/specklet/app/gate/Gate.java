package org.specklet.app.gate;

import org.specklet.core.bus.EdgeLog;
import org.specklet.core.bus.OutputPin;

/** One pin, and the objects on their way to it. {@link Gates} guards it with its lock. Allocates nothing. */
final class Gate {
    static final long NEVER = Long.MAX_VALUE;

    /** The most objects between the beam and the gate. A further one does not fire it. */
    static final int MAX_UNDER_WAY = EdgeLog.KEPT;

    /** While a pass gate is open, it looks this often for an object that follows too closely. */
    private static final long WATCH_NANOS = 1_000_000;

    private final GateRule rule;
    private final OutputPin pin;
    private final Arrivals arrivals;

    // A ring of the objects under way, oldest first.
    private final long[] arrivalNanos = new long[MAX_UNDER_WAY];
    private final long[] dueNanos = new long[MAX_UNDER_WAY];
    private final boolean[] levels = new boolean[MAX_UNDER_WAY];
    private int first;
    private int underWay;

    private boolean high;
    private long firedForNanos;
    private long pulseEndNanos;

    /** The pin must start low. */
    Gate(GateRule rule, OutputPin pin, Arrivals arrivals) {
        this.rule = rule;
        this.pin = pin;
        this.arrivals = arrivals;
    }

    GateRule rule() {
        return rule;
    }

    /**
     * Sends an object on its way, and says when the pin will be high for it. A result that comes late gets what is left
     * of its pulse, which may be nothing: {@link #NEVER}.
     */
    long send(long arrivedNanos, boolean level, long now) {
        if (underWay == MAX_UNDER_WAY) {
            return NEVER;
        }
        long due = rule.delayNanos() > 0 ? arrivedNanos + rule.delayNanos() : now;
        int last = (first + underWay++) % MAX_UNDER_WAY;
        arrivalNanos[last] = arrivedNanos;
        dueNanos[last] = due;
        levels[last] = level;
        long start = Math.max(due, now);
        return level && start < fallNanos(arrivedNanos, pulseEnd(due)) ? start : NEVER;
    }

    /** Sets the pin as it should be now, and says when to call again. */
    long update(long now) {
        boolean level = high;
        for (; underWay > 0 && dueNanos[first] <= now; first = (first + 1) % MAX_UNDER_WAY, underWay--) {
            if (levels[first]) {
                level = true;
                firedForNanos = arrivalNanos[first];
                pulseEndNanos = pulseEnd(dueNanos[first]);
            } else if (rule.passOnly() || rule.pulseNanos() == 0) {
                level = false;
            }
        }
        long fall = level ? fallNanos(firedForNanos, pulseEndNanos) : NEVER;
        set(level && now < fall);
        long next = underWay > 0 ? dueNanos[first] : NEVER;
        if (!high) {
            return next;
        }
        return Math.min(next, rule.passOnly() ? Math.min(fall, now + WATCH_NANOS) : fall);
    }

    private long pulseEnd(long due) {
        return rule.pulseNanos() > 0 ? due + rule.pulseNanos() : NEVER;
    }

    /** A pass gate shuts before the next object, whether or not the bench ever looked at that one. */
    private long fallNanos(long arrivedNanos, long pulseEnd) {
        long follower = rule.passOnly() ? arrivals.after(arrivedNanos) : NEVER;
        return follower == NEVER ? pulseEnd : Math.min(pulseEnd, follower + rule.delayNanos());
    }

    /** The pin drops at the next update. */
    void forgetObjects() {
        underWay = 0;
        pulseEndNanos = Long.MIN_VALUE;
    }

    private void set(boolean level) {
        if (level != high) {
            pin.set(level);
            high = level;
        }
    }
}
