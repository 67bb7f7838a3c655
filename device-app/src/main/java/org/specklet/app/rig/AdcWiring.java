package org.specklet.app.rig;

import static java.util.Objects.requireNonNullElse;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.specklet.adc.Adc;
import org.specklet.app.config.Config;
import org.specklet.app.config.Key;
import org.specklet.core.bus.AdcHookup;
import org.specklet.core.bus.Board;
import org.specklet.simulator.SimulatedBoard;
import org.specklet.simulator.chips.AnalogLine;

/**
 * One {@code [[detector.adc]]} table, checked against what its chip needs.
 *
 * @param ways photodiodes on each channel: 1 without a multiplexer
 */
record AdcWiring(AdcChip chip, AdcHookup hookup, int ways) {
    static AdcWiring of(Config table) {
        AdcChip chip = table.get(PhotodiodeKeys.CHIP);
        boolean i2c = chip.needs.isI2c();
        int bus = requireNonNullElse(table.find(PhotodiodeKeys.ADC_BUS), i2c ? 1 : 0);
        int port = table.get(i2c ? PhotodiodeKeys.ADC_ADDRESS : PhotodiodeKeys.ADC_CHIP_SELECT);
        refuse(table, chip, i2c ? PhotodiodeKeys.ADC_CHIP_SELECT : PhotodiodeKeys.ADC_ADDRESS);
        AdcHookup hookup = new AdcHookup(
                i2c ? String.format("I2C bus %d at 0x%02X", bus, port) : "SPI " + bus + "." + port,
                bus,
                port,
                clockHz(table, chip),
                channels(table, chip),
                table.get(PhotodiodeKeys.OVERSAMPLING),
                fullScaleVolts(table, chip),
                controlPins(table, chip));
        return new AdcWiring(chip, hookup, requireNonNullElse(table.find(PhotodiodeKeys.MUX_WAYS), 1));
    }

    private static void refuse(Config table, AdcChip chip, Key<?> key) {
        if (table.has(key)) {
            throw table.error(key, "does not apply to an " + chip + ". Remove it.");
        }
    }

    private static int clockHz(Config table, AdcChip chip) {
        if (chip.needs.isI2c()) {
            refuse(table, chip, PhotodiodeKeys.ADC_CLOCK_HZ);
        }
        int clockHz = requireNonNullElse(table.find(PhotodiodeKeys.ADC_CLOCK_HZ), chip.needs.usualClockHz());
        if (clockHz > chip.needs.maxClockHz()) {
            throw table.error(
                    PhotodiodeKeys.ADC_CLOCK_HZ,
                    "is too fast for an " + chip + " at 3.3 V. Set it to " + chip.needs.maxClockHz() + " or less.");
        }
        return clockHz;
    }

    private static List<Integer> channels(Config table, AdcChip chip) {
        int count = chip.needs.inputs();
        List<Integer> channels = requireNonNullElse(
                table.find(PhotodiodeKeys.ADC_CHANNELS),
                IntStream.range(0, count).boxed().toList());
        long usable =
                channels.stream().filter(channel -> channel < count).distinct().count();
        if (channels.isEmpty() || usable != channels.size()) {
            throw table.error(
                    PhotodiodeKeys.ADC_CHANNELS,
                    "must list different inputs of the " + chip + ", from 0 to " + (count - 1) + ".");
        }
        return channels;
    }

    private static double fullScaleVolts(Config table, AdcChip chip) {
        double volts = table.get(PhotodiodeKeys.FULL_SCALE_VOLTS);
        if (volts > chip.needs.maxVolts()) {
            throw table.error(
                    PhotodiodeKeys.FULL_SCALE_VOLTS,
                    "is beyond the " + chip.needs.maxVolts() + " V that an " + chip + " reads.");
        }
        return volts;
    }

    private static Map<AdcHookup.ControlPin, Integer> controlPins(Config table, AdcChip chip) {
        Map<AdcHookup.ControlPin, Integer> pins = new EnumMap<>(AdcHookup.ControlPin.class);
        for (AdcHookup.ControlPin role : AdcHookup.ControlPin.values()) {
            Key<Integer> key = switch (role) {
                case CONVERT -> PhotodiodeKeys.CONVERT_PIN;
                case BUSY -> PhotodiodeKeys.BUSY_PIN;
                case RESET -> PhotodiodeKeys.RESET_PIN;
            };
            if (chip.needs.controlPins().contains(role)) {
                pins.put(role, table.get(key));
            } else {
                refuse(table, chip, key);
            }
        }
        return pins;
    }

    int photodiodes() {
        return hookup.channels().size() * ways;
    }

    Adc open(Board board) {
        return chip.driver.open(board, hookup);
    }

    /** {@code lines} has one line for each channel in use. The other inputs are grounded. */
    void attach(SimulatedBoard board, List<AnalogLine> lines) {
        List<Integer> channels = hookup.channels();
        chip.model.attach(
                board,
                hookup,
                IntStream.range(0, chip.needs.inputs())
                        .mapToObj(input ->
                                channels.contains(input) ? lines.get(channels.indexOf(input)) : AnalogLine.GROUND)
                        .toList());
    }
}
