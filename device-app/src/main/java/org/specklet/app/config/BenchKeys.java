package org.specklet.app.config;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.core.pattern.Levels;

/** The modulator, detector and laser. */
public final class BenchKeys {
    private static final int MAX_INPUTS = 16_384;
    private static final ValueType<List<Integer>> PINS = ValueType.listOf(ValueType.PIN);
    private static final ValueType<Integer> BUS = ValueType.integer(0, 31);
    private static final ValueType<Integer> CHIP_SELECT = ValueType.integer(0, 2);
    private static final ValueType<Double> MICROSECONDS = ValueType.decimal(0, 10_000_000);

    /** The converters that have a driver. */
    public enum Chip {
        MCP3008,
        MCP3208,
        ADS1115
    }

    public static final Section MODULATOR = Section.single("modulator", "What shapes the beam.");
    public static final Key<Integer> INPUTS =
            MODULATOR.key("inputs", ValueType.integer(1, MAX_INPUTS), "The number of values in a pattern.");
    public static final Key<Levels> LEVELS = MODULATOR.key(
            "levels", ValueType.choice(Levels.class), "What the hardware can show: ±1 (phase), on/off, or all three.");
    public static final Key<Double> SETTLE_US = MODULATOR.key(
            "settle_us", MICROSECONDS, 100.0, "The wait from a new pattern to its reading. `check` measures it.");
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

    public static final Section DETECTOR =
            Section.single("detector", "The photodiodes, numbered from 0 across all ADCs.");
    public static final Key<Integer> OVERSAMPLING = DETECTOR.key(
            "oversampling", ValueType.integer(1, 32), 1, "The conversions that are averaged into a reading.");
    public static final Key<List<Double>> GAINS = DETECTOR.key(
            "gains",
            ValueType.listOf(ValueType.decimal(0.01, 100)),
            "One factor a photodiode, applied after its dark level is taken off.");

    public static final Section ADC = Section.repeated("detector.adc", "One converter.");
    public static final Key<Chip> CHIP = ADC.key("chip", ValueType.choice(Chip.class), "The converter's type.");
    public static final Key<Integer> ADC_BUS =
            ADC.key("bus", BUS, "The SPI bus, by default 0, or the I2C bus, by default 1.");
    public static final Key<Integer> ADC_CHIP_SELECT =
            ADC.key("chip_select", CHIP_SELECT, 0, "An SPI converter's chip select.");
    public static final Key<Integer> ADC_CLOCK_HZ = ADC.key(
            "clock_hz",
            ValueType.integer(10_000, 1_350_000),
            1_000_000,
            "The SPI clock: at most 1,000,000 for an MCP3208 and 1,350,000 for an MCP3008.");
    public static final Key<Integer> ADC_ADDRESS =
            ADC.key("address", ValueType.integer(0x48, 0x4B), 0x48, "An ADS1115's address, from 0x48 to 0x4B.");
    public static final Key<List<Integer>> ADC_CHANNELS = ADC.key(
            "channels", ValueType.listOf(ValueType.integer(0, 7)), "The inputs in use, in order. By default, all.");
    public static final Key<Double> FULL_SCALE_VOLTS = ADC.key(
            "full_scale_volts",
            ValueType.decimal(0.1, 5.5),
            3.3,
            "An MCP's VREF. For an ADS1115, the voltage at which the amplifiers clip; it sets the chip's range.");
    public static final Key<Integer> MUX_WAYS = ADC.key(
            "multiplexer_ways",
            ValueType.integer(2, 16),
            "With a CD74HC4067 in front of each channel, the photodiodes on each.");

    public static final Section MULTIPLEXER = Section.single("detector.multiplexer", "What all CD74HC4067s share.");
    public static final Key<List<Integer>> MUX_PINS =
            MULTIPLEXER.key("pins", PINS, "The address pins, S0 first. Tie unused address inputs to ground.");
    public static final Key<Double> MUX_SETTLE_US =
            MULTIPLEXER.key("settle_us", MICROSECONDS, 10.0, "The wait after a new address: 9 RC or more.");

    public static final Section COMPARATOR =
            Section.repeated("detector.comparator", "One LM393 comparator, on a photodiode that an ADC reads too.");
    public static final Key<Integer> COMPARATOR_PIN = COMPARATOR.key("pin", ValueType.PIN, "The pin on its output.");
    public static final Key<Integer> COMPARATOR_PHOTODIODE =
            COMPARATOR.key("photodiode", ValueType.integer(0, 4095), "The photodiode that it watches.");
    public static final Key<Boolean> COMPARATOR_INVERTED = COMPARATOR.key(
            "inverted", ValueType.FLAG, false, "True if the photodiode is on the − input and the reference on +.");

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

    public static final List<Section> SECTIONS =
            List.of(MODULATOR, SHIFT_REGISTER, DETECTOR, ADC, MULTIPLEXER, COMPARATOR, LASER);

    private BenchKeys() {}

    private static @Nullable List<Integer> pinOrNone(Object raw, Path folder) {
        return raw instanceof String text && text.equalsIgnoreCase("none")
                ? List.of()
                : PINS.parser().parse(List.of(raw), folder);
    }
}
