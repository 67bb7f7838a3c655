package org.specklet.app.fakes;

import org.specklet.app.input.Beam;

/** A beam whose sensor, if it has one, a test works by hand. */
public final class FakeBeam implements Beam {
    public boolean sensed = true;
    public boolean occupied;
    public boolean objectStays = true;
    public long arrivals;

    @Override
    public long stamp() {
        return sensed && occupied ? OCCUPIED : arrivals;
    }

    @Override
    public boolean sensed() {
        return sensed;
    }

    @Override
    public boolean endCycle() {
        return objectStays;
    }

    @Override
    public long missedTriggers() {
        return 0;
    }
}
