package org.specklet.core.bus;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;

/**
 * How one converter is wired and used. Its driver and its chip model are both made from this.
 *
 * @param place its bus and port in words, for messages
 * @param port the chip select, or the I2C address
 * @param channels the inputs in use, in order
 * @param samples the conversions that are averaged into a reading
 * @param fullScaleVolts the most that a photodiode's line can reach
 */
public record AdcHookup(
        String place,
        int bus,
        int port,
        int clockHz,
        List<Integer> channels,
        int samples,
        double fullScaleVolts,
        Map<ControlPin, Integer> controlPins) {
    /** The GPIO lines that some converters need beside their bus. */
    public enum ControlPin {
        CONVERT,
        BUSY,
        RESET
    }

    public int pin(ControlPin role) {
        return requireNonNull(controlPins.get(role));
    }
}
