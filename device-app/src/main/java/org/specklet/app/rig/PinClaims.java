package org.specklet.app.rig;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.specklet.app.config.BenchKeys;
import org.specklet.app.config.Config;
import org.specklet.app.config.Key;
import org.specklet.app.config.Section;
import org.specklet.app.config.ValueType;

/** Refuses a config that uses a pin, a chip select or an I2C address twice. */
final class PinClaims {
    /** MISO, MOSI and SCLK, then the chip selects. The further buses' pins differ from one Pi to the next. */
    private static final Map<Integer, List<Integer>> SPI_PINS =
            Map.of(0, List.of(9, 10, 11, 8, 7), 1, List.of(19, 20, 21, 18, 17, 16));

    private static final int SHARED_SPI_PINS = 3;
    private static final Map<Integer, List<Integer>> I2C_PINS = Map.of(0, List.of(0, 1), 1, List.of(2, 3));

    private final Map<Integer, String> pinUsers = new HashMap<>();
    private final Set<String> places = new HashSet<>();

    private PinClaims() {}

    static void check(Config config) {
        PinClaims claims = new PinClaims();
        if (config.has(BenchKeys.SHIFT_REGISTER)) {
            claims.claimSpi(config, BenchKeys.REGISTER_CHIP_SELECT, config.get(BenchKeys.REGISTER_BUS));
        }
        for (Config table : config.each(BenchKeys.ADC)) {
            AdcWiring adc = AdcWiring.of(table);
            if (adc.onI2c()) {
                claims.claimPlace(table, BenchKeys.ADC_ADDRESS, adc.place());
                I2C_PINS.getOrDefault(adc.bus(), List.of())
                        .forEach(pin -> claims.pinUsers.put(pin, "I2C bus " + adc.bus()));
            } else {
                claims.claimSpi(table, BenchKeys.ADC_CHIP_SELECT, adc.bus());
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
            String user = pin instanceof Integer number ? pinUsers.putIfAbsent(number, key.name()) : null;
            if (user != null) {
                throw table.error(key, "uses GPIO " + pin + ", which " + user + " uses already. Choose another pin.");
            }
        }
    }
}
