package org.specklet.app.rig;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.specklet.app.config.BenchKeys;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.config.Key;
import org.specklet.app.config.Section;
import org.specklet.app.config.ValueType;
import org.specklet.core.pattern.Levels;

/** Refuses a config that uses a pin, a chip select or an I2C address twice, or a pin that is unsafe for its job. */
final class PinClaims {
    /** MISO, MOSI and SCLK, then the chip selects. The further buses' pins differ from one Pi to the next. */
    private static final Map<Integer, List<Integer>> SPI_PINS =
            Map.of(0, List.of(9, 10, 11, 8, 7), 1, List.of(19, 20, 21, 18, 17, 16));

    private static final int SHARED_SPI_PINS = 3;
    private static final Map<Integer, List<Integer>> I2C_PINS = Map.of(0, List.of(0, 1), 1, List.of(2, 3));

    /** The board has a 1.8 kΩ pull-up on each, which no pull-down overcomes. */
    private static final Set<Integer> PULLED_UP = Set.of(2, 3);

    private final Map<Integer, String> pinUsers = new HashMap<>();
    private final Set<String> places = new HashSet<>();

    private PinClaims() {}

    static void check(Config config) {
        PinClaims claims = new PinClaims();
        if (config.has(BenchKeys.SHIFT_REGISTER)) {
            claims.claimSpi(config, BenchKeys.REGISTER_CHIP_SELECT, config.get(BenchKeys.REGISTER_BUS));
        }
        if (config.has(BenchKeys.LCD)) {
            claims.claimSpi(config, BenchKeys.LCD_CHIP_SELECT, config.get(BenchKeys.LCD_BUS));
        }
        for (Config table : config.each(PhotodiodeKeys.ADC)) {
            AdcWiring adc = AdcWiring.of(table);
            if (adc.chip().needs.isI2c()) {
                claims.claimPlace(
                        table, PhotodiodeKeys.ADC_ADDRESS, adc.hookup().place());
                I2C_PINS.getOrDefault(adc.hookup().bus(), List.of())
                        .forEach(pin -> claims.pinUsers.put(
                                pin, "I2C bus " + adc.hookup().bus()));
            } else {
                claims.claimSpi(
                        table, PhotodiodeKeys.ADC_CHIP_SELECT, adc.hookup().bus());
            }
        }
        for (Section section : Configs.SCHEMA.sections()) {
            for (Config table : section.repeated() ? config.each(section) : List.of(config)) {
                section.keys().forEach(key -> claims.claimPins(table, key));
            }
        }
    }

    private void claimSpi(Config table, Key<Integer> key, int bus) {
        int chipSelect = table.get(key);
        claimPlace(table, key, "SPI " + bus + "." + chipSelect);
        List<Integer> pins = SPI_PINS.get(bus);
        if (pins != null) {
            if (SHARED_SPI_PINS + chipSelect >= pins.size()) {
                throw table.error(key, "must be 0 or 1 on SPI bus " + bus + ".");
            }
            pins.subList(0, SHARED_SPI_PINS).forEach(pin -> pinUsers.put(pin, "SPI bus " + bus));
            pinUsers.put(pins.get(SHARED_SPI_PINS + chipSelect), "chip select " + chipSelect + " of SPI bus " + bus);
        }
    }

    private void claimPlace(Config table, Key<Integer> key, String place) {
        if (!places.add(place)) {
            throw table.error(key, "puts a second chip on " + place + ". Give each its own.");
        }
    }

    /** Every type that holds pins, a list of them for one, builds on the description of a pin. */
    private void claimPins(Config table, Key<?> key) {
        if (!table.has(key) || !key.type().expected().contains(ValueType.PIN.expected())) {
            return;
        }
        Object value = table.get(key);
        for (Object pin : value instanceof List<?> list ? list : List.of(value)) {
            if (PULLED_UP.contains(pin) && mustRestLow(table, key)) {
                throw table.error(
                        key,
                        "uses GPIO " + pin
                                + ", which a resistor on the Pi holds high at boot and after every stop. Choose a pin other than 2 and 3.");
            }
            String user = pin instanceof Integer number ? pinUsers.putIfAbsent(number, key.name()) : null;
            if (user != null) {
                throw table.error(key, "uses GPIO " + pin + ", which " + user + " uses already. Choose another pin.");
            }
        }
    }

    /** High lights the laser, opens a shutter, moves a gate or starts a belt. A phase cell does no harm either way. */
    private static boolean mustRestLow(Config table, Key<?> key) {
        return key.equals(BenchKeys.LASER_PIN)
                || key.equals(DeviceKeys.OUTPUT_PIN)
                || key.equals(DeviceKeys.READY_PIN)
                || (key.equals(BenchKeys.MODULATOR_PINS) && table.get(BenchKeys.LEVELS) != Levels.PHASE);
    }
}
