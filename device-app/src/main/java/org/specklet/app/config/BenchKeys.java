package org.specklet.app.config;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.core.pattern.Levels;
import org.specklet.modulator.lcd.St7735;

/** The modulator and the laser. */
public final class BenchKeys {
    private static final int MAX_INPUTS = 16_384;
    public static final ValueType<List<Integer>> PINS = ValueType.listOf(ValueType.PIN);
    public static final ValueType<Integer> BUS = ValueType.integer(0, 31);
    public static final ValueType<Integer> CHIP_SELECT = ValueType.integer(0, 2);
    public static final ValueType<Double> MICROSECONDS = ValueType.decimal(0, 10_000_000);

    public static final Section MODULATOR = Section.single("modulator", "What shapes the beam.");
    public static final Key<Integer> INPUTS =
            MODULATOR.key("inputs", ValueType.integer(1, MAX_INPUTS), "The number of values in a pattern.");
    public static final Key<Levels> LEVELS = MODULATOR.key(
            "levels", ValueType.choice(Levels.class), "What the hardware can show: ±1 (phase), on/off, or all three.");
    public static final Key<Double> SETTLE_US = MODULATOR.key(
            "settle_us",
            MICROSECONDS,
            "The wait from a new pattern to its reading: by default 100, or 70000 for a panel. `check` measures it.");
    public static final Key<List<Integer>> MODULATOR_PINS = MODULATOR.key(
            "pins", PINS, "One pin an input, high for +1. A ternary modulator has a second set, for its shutters.");
    public static final Key<Integer> TRIGGER_PIN =
            MODULATOR.key("trigger_pin", ValueType.PIN, "Pulses high after each pattern is on the pins or registers.");
    public static final Key<Double> TRIGGER_US =
            MODULATOR.key("trigger_us", MICROSECONDS, 2.0, "The least width of that pulse.");

    public static final Section SHIFT_REGISTER = Section.single(
            "modulator.shift_register", "A chain of 74HC595s in place of pins, with RCLK on the chip select.");
    public static final Key<Integer> REGISTER_BUS = SHIFT_REGISTER.key("bus", BUS, 0, "The SPI bus.");
    public static final Key<Integer> REGISTER_CHIP_SELECT =
            SHIFT_REGISTER.key("chip_select", CHIP_SELECT, 1, "The chip select on that bus.");
    public static final Key<Integer> REGISTER_CLOCK_HZ = SHIFT_REGISTER.key(
            "clock_hz",
            ValueType.integer(10_000, 10_000_000),
            4_000_000,
            "The SPI clock. Long wires need a slower one.");
    public static final Key<Integer> REGISTER_ENABLE_PIN = SHIFT_REGISTER.key(
            "enable_pin", ValueType.PIN, "Drives /OE, and keeps the outputs off until the first pattern.");

    public static final Section LCD = Section.single(
            "modulator.lcd", "A 128×160 ST7735 panel in place of pins, with a square on/off cell for each input.");
    public static final Key<Integer> LCD_BUS = LCD.key("bus", BUS, 0, "The SPI bus.");
    public static final Key<Integer> LCD_CHIP_SELECT =
            LCD.key("chip_select", CHIP_SELECT, 1, "The chip select on that bus.");
    public static final Key<Integer> LCD_CLOCK_HZ = LCD.key(
            "clock_hz",
            ValueType.integer(10_000, St7735.MAX_CLOCK_HZ),
            12_000_000,
            "The SPI clock. Long wires need a slower one.");
    public static final Key<Integer> LCD_DC_PIN =
            LCD.key("dc_pin", ValueType.PIN, "Goes to the pin marked DC, A0 or RS.");
    public static final Key<Integer> LCD_RESET_PIN =
            LCD.key("reset_pin", ValueType.PIN, "Goes to RESET. Without it, tie RESET to 3.3 V.");
    public static final Key<Integer> LCD_CELL_PIXELS = LCD.key(
            "cell_pixels",
            ValueType.integer(1, St7735.WIDTH),
            8,
            "The side of a cell. The square of cells lies in the middle of the panel.");

    public static final Section LASER = Section.single("laser", "The light source.");
    public static final Key<Integer> LASER_PIN =
            LASER.key("pin", ValueType.PIN, "High turns the laser on. The line needs a pull-down resistor.");
    /** Empty for "none". */
    public static final Key<List<Integer>> INTERLOCK = LASER.key(
            "interlock",
            new ValueType<>(ValueType.PIN.expected() + ", or \"none\"", BenchKeys::pinOrNone),
            "A switch ties this pin to ground while the enclosure is shut. Only an eye-safe laser can do with \"none\".");

    public static final Key<Double> LASER_SETTLE_MS = LASER.key(
            "settle_ms", ValueType.decimal(0, 600_000), 20.0, "The wait after the laser is turned on or off.");

    public static final List<Section> SECTIONS = List.of(MODULATOR, SHIFT_REGISTER, LCD, LASER);

    private BenchKeys() {}

    private static @Nullable List<Integer> pinOrNone(Object raw, Path folder) {
        return raw instanceof String text && text.equalsIgnoreCase("none")
                ? List.of()
                : PINS.parser().parse(List.of(raw), folder);
    }
}
