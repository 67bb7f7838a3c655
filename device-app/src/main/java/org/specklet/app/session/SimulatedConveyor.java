package org.specklet.app.session;

import org.jspecify.annotations.Nullable;
import org.specklet.app.input.Beam;
import org.specklet.app.input.Input;
import org.specklet.app.input.InputSource;
import org.specklet.app.input.ObjectTrigger;
import org.specklet.app.rig.SimulatedBelt;
import org.specklet.core.bus.Ticker;

/** Carries each row through a simulated beam as an object, past the same sensor and trigger as a real one. */
public final class SimulatedConveyor implements InputSource, Beam {
    private final InputSource rows;
    private final ObjectTrigger trigger;
    private final SimulatedBelt belt;
    private final Ticker ticker;

    public SimulatedConveyor(InputSource rows, ObjectTrigger trigger, SimulatedBelt belt, Ticker ticker) {
        this.rows = rows;
        this.trigger = trigger;
        this.belt = belt;
        this.ticker = ticker;
    }

    @Override
    public @Nullable Input poll() {
        Input row = rows.poll();
        if (row != null) {
            belt.put(row.picture(), row.pattern());
            while (trigger.poll() == null) {
                ticker.sleepNanos(Math.max(trigger.nanosUntilDue(), 100_000));
            }
        }
        return row;
    }

    @Override
    public boolean endCycle() {
        boolean stayed = trigger.endCycle();
        belt.clear();
        while (stamp() == OCCUPIED) {
            ticker.sleepNanos(ObjectTrigger.CLEARANCE_NANOS);
        }
        return stayed;
    }

    @Override
    public long stamp() {
        return trigger.stamp();
    }

    @Override
    public boolean sensed() {
        return trigger.sensed();
    }

    @Override
    public long missedTriggers() {
        return trigger.missedTriggers();
    }

    @Override
    public boolean patient() {
        return rows.patient();
    }

    @Override
    public long nanosUntilDue() {
        return rows.nanosUntilDue();
    }

    @Override
    public boolean ended() {
        return rows.ended();
    }
}
