package org.specklet.app.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.specklet.app.config.Config;
import org.specklet.core.InputException;

/** Configs that must be refused before any pin is touched. */
class WiringTest {
    private static Config example(String name, String settings) {
        return Configs.load(
                Path.of(System.getProperty("specklet.root"), "examples", name + ".toml"), List.of(settings.split(" ")));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "lcd | laser.pin=2",
                "lcd | laser.pin=3",
                "lcd | output.pin=2",
                "lcd | device.ready_pin=3",
                "receptron | modulator.pins=[22,23,24,3]"
            })
    void aPinThatIsHighAtBootDrivesNothingThatMustRestLow(String bench, String setting) {
        assertThatThrownBy(() -> Rig.spec(example(bench, setting)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("holds high at boot");
    }

    @Test
    void suchAPinMayStillBeAnInput() {
        assertThat(Rig.spec(example("lcd", "laser.interlock=2 object.trigger_pin=3"))
                        .inputs())
                .isEqualTo(64);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "modulator.levels=phase | only pass or block",
                "modulator.lcd.cell_pixels=17 | Set it to 16 or less",
                "modulator.lcd.chip_select=0 | a second chip on SPI 0.0",
                "modulator.lcd.dc_pin=10 | SPI bus 0 uses already",
                "modulator.shift_register.bus=1 | Keep one of the two",
                "detector.adc.clock_hz=1350000 | too fast for an MCP3208",
                "detector.adc.busy_pin=6 | does not apply to an MCP3208",
                "detector.adc.chip=ad7606 | convert_pin is missing",
                "detector.adc.chip=ad7606 detector.adc.full_scale_volts=5.2 | beyond the 5.0 V"
            })
    void aBenchThatCannotBeWiredIsRefusedWithItsCause(String settings, String complaint) {
        assertThatThrownBy(() -> Rig.spec(example("lcd", settings)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(complaint);
    }
}
