package org.specklet.adc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.core.bench.Comparators;
import org.specklet.core.bench.Detector;
import org.specklet.core.bus.AdcHookup;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.InputPin;
import org.specklet.core.bus.OutputPin;
import org.specklet.simulator.Fault;
import org.specklet.simulator.Faults;
import org.specklet.simulator.I2cChip;
import org.specklet.simulator.SimulatedBoard;
import org.specklet.simulator.SimulatedTicker;
import org.specklet.simulator.chips.Ad7606Model;
import org.specklet.simulator.chips.Ads1115Model;
import org.specklet.simulator.chips.AnalogLine;
import org.specklet.simulator.chips.Cd74hc4067Model;
import org.specklet.simulator.chips.Lm393Model;
import org.specklet.simulator.chips.Mcp3x08Model;

/** Each driver against the model of its chip, with a known voltage on every input. */
class ConvertersTest {
    private static final double FULL_SCALE_VOLTS = 3.3;

    private final SimulatedTicker ticker = new SimulatedTicker(false);
    private final Faults faults = new Faults(ticker);
    private final SimulatedBoard board = new SimulatedBoard(ticker, faults);
    private final double[] volts = {0.1, 0.5, 0.9, 1.3, 1.7, 2.1, 2.5, 2.9};
    private final List<AnalogLine> lines = IntStream.range(0, volts.length)
            .<AnalogLine>mapToObj(input -> () -> volts[input])
            .toList();

    private Adc open(String chip, int samples, Integer... channels) {
        Map<AdcHookup.ControlPin, Integer> pins =
                Map.of(AdcHookup.ControlPin.CONVERT, 5, AdcHookup.ControlPin.BUSY, 6, AdcHookup.ControlPin.RESET, 13);
        AdcHookup hookup = new AdcHookup(
                "its bus",
                0,
                0,
                chip.equals("AD7606") ? 12_000_000 : 1_000_000,
                List.of(channels),
                samples,
                FULL_SCALE_VOLTS,
                pins);
        return switch (chip) {
            case "MCP3008" -> {
                Mcp3x08Model.attach3008(board, hookup, lines);
                yield Mcp3x08.mcp3008(board, hookup);
            }
            case "MCP3208" -> {
                Mcp3x08Model.attach3208(board, hookup, lines);
                yield Mcp3x08.mcp3208(board, hookup);
            }
            case "ADS1115" -> {
                Ads1115Model.attach(board, hookup, lines);
                yield new Ads1115(board, hookup);
            }
            default -> {
                Ad7606Model.attach(board, hookup, lines);
                yield new Ad7606(board, hookup);
            }
        };
    }

    private static float[] scan(Adc adc) {
        float[] shares = new float[adc.channels()];
        adc.scan(shares, 0);
        return shares;
    }

    private float share(int input) {
        return (float) (volts[input] / FULL_SCALE_VOLTS);
    }

    @ParameterizedTest
    @CsvSource({"MCP3008, 0.0005", "MCP3208, 0.00013", "ADS1115, 0.00002", "AD7606, 0.00003"})
    void theChosenInputsAreReadInOrderToHalfACode(String chip, float tolerance) {
        float[] shares = {-1, 0, 0, 0, -1};

        open(chip, 4, 3, 0, 2).scan(shares, 1);

        assertThat(shares).containsExactly(new float[] {-1, share(3), share(0), share(2), -1}, within(tolerance));
    }

    @ParameterizedTest
    @ValueSource(strings = {"MCP3008", "MCP3208", "ADS1115", "AD7606"})
    void aScanIsFreshAndClipsAtFullScale(String chip) {
        Adc adc = open(chip, 1, 0);
        scan(adc);
        volts[0] = 4;

        assertThat(scan(adc)[0]).isBetween(0.999f, 1f);
    }

    @ParameterizedTest
    @ValueSource(strings = {"MCP3008", "MCP3208", "ADS1115", "AD7606"})
    void aMissingChipIsAFaultAndWorksAgainOnceItIsBack(String chip) {
        Adc adc = open(chip, 1, 1);
        scan(adc);

        faults.inject(Fault.ADC_UNPLUGGED);
        assertThatThrownBy(() -> scan(adc)).isInstanceOf(BusException.class).hasMessageContaining("Check its");

        faults.clear(Fault.ADC_UNPLUGGED);
        assertThat(scan(adc)[0]).isCloseTo(share(1), within(0.001f));
    }

    @ParameterizedTest
    @CsvSource({"MCP3208, 96, 97", "AD7606, 14, 16", "ADS1115, 9000, 11000"})
    void fourChannelsTakeTheirBusTime(String chip, long minMicros, long maxMicros) {
        Adc adc = open(chip, 1, 0, 1, 2, 3);
        scan(adc);
        long before = ticker.nanos();

        scan(adc);

        assertThat(TimeUnit.NANOSECONDS.toMicros(ticker.nanos() - before)).isBetween(minMicros, maxMicros);
    }

    @Test
    void anAd7606WhoseDataWireIsOffIsAFault() {
        Adc adc = open("AD7606", 1, 0);
        // With DOUTA pulled up, every channel reads as the code of all ones.
        Arrays.fill(volts, -5.0 / 32_768);

        assertThatThrownBy(() -> scan(adc)).isInstanceOf(BusException.class).hasMessageContaining("DOUTA");
    }

    @Test
    void theAds1115IsAskedForOneConversionOfInputZeroAt4096Millivolts() {
        List<String> writes = new ArrayList<>();
        board.attachI2c(1, 0x48, new I2cChip() {
            @Override
            public boolean acknowledges() {
                return true;
            }

            @Override
            public void write(byte[] bytes) {
                writes.add(HexFormat.of().formatHex(bytes));
            }

            @Override
            public void read(byte[] bytes) {
                Arrays.fill(bytes, (byte) 0);
            }
        });
        Adc adc = new Ads1115(board, new AdcHookup("I2C", 1, 0x48, 0, List.of(0), 1, FULL_SCALE_VOLTS, Map.of()));

        assertThatThrownBy(() -> scan(adc)).hasMessageContaining("does not keep its settings");
        assertThat(writes).startsWith("01c3e3");
    }

    @Test
    void aMultiplexerGivesItsWaysInOrderOnceTheyHaveSettled() {
        AnalogLine common = new Cd74hc4067Model(List.of(board.pin(20), board.pin(21)), lines.subList(4, 7), ticker);
        AdcHookup hookup = new AdcHookup("SPI", 0, 0, 1_000_000, List.of(0), 1, FULL_SCALE_VOLTS, Map.of());
        Mcp3x08Model.attach3208(board, hookup, List.of(common));
        List<OutputPin> address = List.of(board.outputPin(20, false), board.outputPin(21, false));
        Adc adc = new Cd74hc4067(Mcp3x08.mcp3208(board, hookup), address, 3, 10_000, ticker);
        scan(adc);

        assertThat(scan(adc)).containsExactly(new float[] {share(4), share(5), share(6)}, within(0.0002f));
    }

    @Test
    void oneStuckChipAmongLiveOnesIsNamed() {
        Adc live = open("AD7606", 1, 0, 1);
        AdcHookup other = new AdcHookup("SPI 1.0", 1, 0, 1_000_000, List.of(6, 7), 1, FULL_SCALE_VOLTS, Map.of());
        Mcp3x08Model.attach3208(board, other, lines);
        Detector detector = new AdcDetector(List.of(live, Mcp3x08.mcp3208(board, other)), Map.of());
        float[] readings = new float[detector.modes()];
        detector.read(readings);
        volts[0] = 1;
        detector.read(readings);
        volts[0] = 2;

        assertThatThrownBy(() -> detector.read(readings)).hasMessageContaining("MCP3208 on SPI 1.0 is stuck");
    }

    @ParameterizedTest
    @CsvSource({"3.3, 1.2, true", "3.3, 1.9, false", "5, 1.9, true"})
    void aComparatorFollowsOnlyAReferenceWithinItsRange(double supplyVolts, double referenceVolts, boolean follows) {
        board.pin(4).follow(new Lm393Model(lines.get(7), () -> referenceVolts, supplyVolts));
        InputPin output = board.inputPin(4, Board.Pull.UP, Board.Edge.NONE);
        Comparators comparators = new Lm393(List.of(new Lm393.Channel(output, 7, false, supplyVolts)));

        assertThat(comparators.isAbove(0)).isEqualTo(follows);
        assertThat(referenceVolts <= comparators.maxReferenceVolts(0)).isEqualTo(follows);
    }
}
