package org.specklet.app.rig;

import java.util.List;
import org.specklet.app.config.BenchKeys;
import org.specklet.app.config.Key;
import org.specklet.app.config.Section;
import org.specklet.app.config.ValueType;

/** The photodiodes, and the chips that read them. */
final class PhotodiodeKeys {
    static final Section DETECTOR = Section.single("detector", "The photodiodes, numbered from 0 across all ADCs.");
    static final Key<Integer> OVERSAMPLING = DETECTOR.key(
            "oversampling", ValueType.integer(1, 32), 1, "The conversions that are averaged into a reading.");
    static final Key<List<Double>> GAINS = DETECTOR.key(
            "gains",
            ValueType.listOf(ValueType.decimal(0.01, 100)),
            "One factor a photodiode, applied after its dark level is taken off.");

    static final Section ADC = Section.repeated("detector.adc", "One converter.");
    static final Key<AdcChip> CHIP = ADC.key("chip", ValueType.choice(AdcChip.class), "The converter's type.");
    static final Key<Integer> ADC_BUS =
            ADC.key("bus", BenchKeys.BUS, "The SPI bus, by default 0, or the I2C bus, by default 1.");
    static final Key<Integer> ADC_CHIP_SELECT =
            ADC.key("chip_select", BenchKeys.CHIP_SELECT, 0, "An SPI converter's chip select.");
    static final Key<Integer> ADC_CLOCK_HZ = ADC.key(
            "clock_hz",
            ValueType.integer(10_000, 50_000_000),
            "The SPI clock, up to the chip's own limit. By default 1,000,000, or 12,000,000 for an AD7606.");
    static final Key<Integer> ADC_ADDRESS =
            ADC.key("address", ValueType.integer(0x48, 0x4B), 0x48, "An ADS1115's address, from 0x48 to 0x4B.");
    static final Key<List<Integer>> ADC_CHANNELS = ADC.key(
            "channels", ValueType.listOf(ValueType.integer(0, 7)), "The inputs in use, in order. By default, all.");
    static final Key<Double> FULL_SCALE_VOLTS = ADC.key(
            "full_scale_volts",
            ValueType.decimal(0.1, 5.5),
            3.3,
            "An MCP's VREF. For the others, the voltage at which the amplifiers clip; it sets an ADS1115's range.");
    static final Key<Integer> CONVERT_PIN =
            ADC.key("convert_pin", ValueType.PIN, "Goes to an AD7606's CONVST A and B.");
    static final Key<Integer> BUSY_PIN = ADC.key("busy_pin", ValueType.PIN, "Comes from an AD7606's BUSY.");
    static final Key<Integer> RESET_PIN = ADC.key("reset_pin", ValueType.PIN, "Goes to an AD7606's RESET.");
    static final Key<Integer> MUX_WAYS = ADC.key(
            "multiplexer_ways",
            ValueType.integer(2, 16),
            "With a CD74HC4067 in front of each channel, the photodiodes on each.");

    static final Section MULTIPLEXER = Section.single("detector.multiplexer", "What all CD74HC4067s share.");
    static final Key<List<Integer>> MUX_PINS =
            MULTIPLEXER.key("pins", BenchKeys.PINS, "The address pins, S0 first. Tie unused address inputs to ground.");
    static final Key<Double> MUX_SETTLE_US =
            MULTIPLEXER.key("settle_us", BenchKeys.MICROSECONDS, 10.0, "The wait after a new address: 9 RC or more.");

    static final Section COMPARATOR =
            Section.repeated("detector.comparator", "One LM393 comparator, on a photodiode that an ADC reads too.");
    static final Key<Integer> COMPARATOR_PIN = COMPARATOR.key("pin", ValueType.PIN, "The pin on its output.");
    static final Key<Integer> COMPARATOR_PHOTODIODE =
            COMPARATOR.key("photodiode", ValueType.integer(0, 4095), "The photodiode that it watches.");
    static final Key<Boolean> COMPARATOR_INVERTED = COMPARATOR.key(
            "inverted", ValueType.FLAG, false, "True if the photodiode is on the − input and the reference on +.");

    static final Key<Double> COMPARATOR_SUPPLY_VOLTS = COMPARATOR.key(
            "supply_volts", ValueType.decimal(2, 36), 3.3, "Its supply. A reference must stay 2 V below it.");

    static final List<Section> SECTIONS = List.of(DETECTOR, ADC, MULTIPLEXER, COMPARATOR);

    private PhotodiodeKeys() {}
}
