package org.specklet.gpio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.specklet.core.InputException;
import org.specklet.core.bus.OutputPin;
import org.specklet.core.bus.SpiDevice;
import org.specklet.core.bus.SystemTicker;
import org.specklet.core.pattern.Levels;

class LineModulatorTest {
    /** What happened on the wires, in order. */
    private final List<String> traffic = new ArrayList<>();

    private final SpiDevice spi =
            (sent, received, frameBytes, frames) -> traffic.add(HexFormat.of().formatHex(sent, 0, frameBytes * frames));

    private OutputPin pin(String name) {
        return high -> traffic.add(name + (high ? " high" : " low"));
    }

    private static void showAll(LineModulator modulator, byte[]... entries) {
        modulator.load(entries, entries.length);
        IntStream.range(0, entries.length).forEach(modulator::show);
    }

    @Test
    void theFarthestRegisterGoesFirstAndTheOutputsAreEnabledOnceTheyHoldAPattern() {
        byte[] firstAndLast = {1, 0, 0, 0, 0, 0, 0, 0, 0, 1};

        showAll(
                new LineModulator(10, Levels.ON_OFF, new ShiftRegisterChain(spi, 10, pin("/OE")), null),
                firstAndLast,
                new byte[10]);

        assertThat(traffic).containsExactly("0201", "/OE low", "0000");
    }

    @Test
    void aTernaryModulatorHasItsPhasesFirstAndThenItsShutters() {
        int lines = OutputBits.lines(3, Levels.TERNARY);

        showAll(
                new LineModulator(3, Levels.TERNARY, new ShiftRegisterChain(spi, lines, null), null),
                new byte[] {1, -1, 0});

        assertThat(traffic).containsExactly(HexFormat.of().toHexDigits((byte) 0b011_001));
    }

    @Test
    void onlyThePinsThatChangeAreWrittenAndTheTriggerFollowsThem() {
        Lines pins = new DirectPins(List.of(pin("a"), pin("b")));
        Trigger trigger = new Trigger(pin("trigger"), 0, new SystemTicker());

        showAll(new LineModulator(2, Levels.PHASE, pins, trigger), new byte[] {1, -1}, new byte[] {1, 1});

        assertThat(traffic)
                .containsExactly("a high", "trigger high", "trigger low", "b high", "trigger high", "trigger low");
    }

    @Test
    void aPhaseModulatorRefusesToTurnAnInputOff() {
        LineModulator modulator = new LineModulator(2, Levels.PHASE, new ShiftRegisterChain(spi, 2, null), null);

        assertThatThrownBy(() -> showAll(modulator, new byte[] {1, 0}))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("on-off");
        assertThat(traffic).isEmpty();
    }
}
