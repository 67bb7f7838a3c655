package org.specklet.simulator.chips;

import java.util.List;
import org.specklet.core.bus.Ticker;
import org.specklet.simulator.SimulatedPin;

/** A CD74HC4067 (SCHS209), whose common line needs time to follow a new address. */
public final class Cd74hc4067Model implements AnalogLine {
    /** Its on-resistance at 3.3 V and a short wire's capacitance, with the amplifier's recovery. */
    private static final double RC_NANOS = 500;

    private final List<AnalogLine> ways;
    private final Ticker ticker;
    private int address;
    private long switchedNanos;
    private double heldVolts;

    /** {@code addressPins} is S0 first. */
    public Cd74hc4067Model(List<SimulatedPin> addressPins, List<AnalogLine> ways, Ticker ticker) {
        this.ways = List.copyOf(ways);
        this.ticker = ticker;
        for (int bit = 0; bit < addressPins.size(); bit++) {
            int mask = 1 << bit;
            addressPins.get(bit).onChange(high -> {
                address = high ? address | mask : address & ~mask;
                switchedNanos = ticker.nanos();
            });
        }
    }

    @Override
    public double volts() {
        double selected = address < ways.size() ? ways.get(address).volts() : 0;
        heldVolts = selected + (heldVolts - selected) * Math.exp((switchedNanos - ticker.nanos()) / RC_NANOS);
        return heldVolts;
    }
}
