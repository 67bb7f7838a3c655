package org.specklet.adc;

import java.util.Set;
import org.specklet.core.bus.AdcHookup;

/**
 * What a kind of converter needs of its wiring. A config is checked against it before anything is opened.
 *
 * @param maxClockHz the fastest SPI clock at 3.3 V; 0 for a chip on I2C, whose clock Linux sets
 * @param maxVolts the highest input that it can read
 */
public record AdcNeeds(
        int inputs, int maxClockHz, int usualClockHz, double maxVolts, Set<AdcHookup.ControlPin> controlPins) {
    static AdcNeeds onI2c(int inputs, double maxVolts) {
        return new AdcNeeds(inputs, 0, 0, maxVolts, Set.of());
    }

    public boolean isI2c() {
        return maxClockHz == 0;
    }
}
