package org.specklet.app.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.specklet.app.device.Firings;
import org.specklet.app.rig.Configs;
import org.specklet.core.InputException;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.EdgeLog;
import org.specklet.core.model.Bits;
import org.specklet.core.model.Classification;
import org.specklet.core.store.AtomicFile;
import org.specklet.simulator.Faults;
import org.specklet.simulator.SimulatedBoard;
import org.specklet.simulator.SimulatedTicker;

/** The pins' levels against a simulated clock. Times are in milliseconds, and a cycle takes 100. */
class GatesTest {
    private static final int SENSOR = 23;
    private static final int GATE = 25;
    private static final int READY = 26;
    private static final long MILLISECOND = 1_000_000;
    private static final long CYCLE = 100;
    private static final long NOT_FIRED = -1;
    private static final long TOO_LATE = -2;
    private static final String PASS_GOOD = "pass = 'good'\ndelay_ms = 1000\npulse_ms = 300";
    private static final Bits KINDS = new Bits(List.of("good", "fair", "bad"));

    @TempDir
    Path folder;

    private final SimulatedTicker ticker = new SimulatedTicker(false);
    private final SimulatedBoard board = new SimulatedBoard(ticker, new Faults(ticker));
    private final long startMillis = ticker.epochMillis();
    private final List<String> levels = new ArrayList<>();
    private Gates gates;

    private void open(String gate) {
        Path file = folder.resolve("bench.toml");
        AtomicFile.write(file, "[device]\nready_pin = " + READY + "\n[[output]]\npin = " + GATE + "\n" + gate);
        gates = new Gates(
                Configs.load(file, List.of()), board, board.inputPin(SENSOR, Board.Pull.DOWN, Board.Edge.RISING));
        gates.follow(KINDS);
        board.pin(GATE).onChange(high -> levels.add((high ? "high " : "low ") + ticker.nanos() / MILLISECOND));
    }

    private void until(long millis) {
        ticker.sleepNanos(millis * MILLISECOND - ticker.nanos());
    }

    private void arrives(long millis) {
        until(millis);
        board.pin(SENSOR).drive(true);
        board.pin(SENSOR).drive(false);
    }

    /** An object arrives and is classified. Gives the time that its result names for the gate. */
    private long sorted(long millis, String kind) {
        arrives(millis);
        return decided(millis, millis + CYCLE, kind);
    }

    private long decided(long cycleStartMillis, long millis, String kind) {
        until(millis);
        Classification result = null;
        if (kind != null) {
            float[] values = new float[KINDS.inputs()];
            values[KINDS.names().indexOf(kind)] = 1;
            result = new Classification(KINDS);
            KINDS.decide(values, result);
        }
        Firings fired = new Firings();
        gates.show(result, cycleStartMillis * MILLISECOND, fired);
        return fired.toList().stream()
                .map(firing -> firing.time() == null ? TOO_LATE : firing.time().toEpochMilli() - startMillis)
                .findFirst()
                .orElse(NOT_FIRED);
    }

    private void assertLevels(String... expected) {
        until(1_000_000);
        assertThat(levels).containsExactly(expected);
    }

    @Test
    void withNoDelayThePinFollowsEachResultAtOnce() {
        open("label = 'bad'");

        assertThat(sorted(0, "bad")).isEqualTo(100);
        assertThat(sorted(500, "good")).isEqualTo(NOT_FIRED);

        assertLevels("high 100", "low 600");
    }

    @Test
    void severalObjectsAreOnTheirWayAndEachFiresAtItsOwnTime() {
        open("label = ['Bad', ' fair']\ndelay_ms = 2000\npulse_ms = 50");

        assertThat(List.of(
                        sorted(0, "bad"),
                        sorted(200, "good"),
                        sorted(400, "fair"),
                        sorted(600, null),
                        sorted(800, "bad")))
                .containsExactly(2000L, NOT_FIRED, 2400L, NOT_FIRED, 2800L);

        assertLevels("high 2000", "low 2050", "high 2400", "low 2450", "high 2800", "low 2850");
    }

    @Test
    void theDelayCountsFromTheSensorsEdgeHoweverLongTheCycleTakes() {
        open("label = 'bad'\ndelay_ms = 1000\npulse_ms = 50");

        arrives(10);
        decided(80, 700, "bad");

        assertLevels("high 1010", "low 1060");
    }

    @ParameterizedTest
    @CsvSource({"low, high 100;low 300", "hold, high 100;low 500", "high, high 100;low 500;high 700"})
    void aResultWithNoLabelDoesAsTheConfigSays(String noLabel, String expected) {
        open("label = 'bad'\nno_label = '" + noLabel + "'");

        sorted(0, "bad");
        sorted(200, null);
        sorted(400, "good");
        sorted(600, null);

        assertLevels(expected.split(";"));
    }

    @Test
    void aPassGateOpensForGoodObjectsAlone() {
        open(PASS_GOOD);

        sorted(0, "good");
        sorted(500, "bad");
        sorted(1000, null);
        arrives(1500);
        sorted(2000, "good");

        assertLevels("high 1000", "low 1300", "high 3000", "low 3300");
    }

    @Test
    void aPassGateShutsBeforeAnObjectThatTheBenchNeverLookedAt() {
        open(PASS_GOOD);

        sorted(0, "good");
        arrives(150);

        assertLevels("high 1000", "low 1150");
    }

    @Test
    void aPassGateShutsForAnObjectThatComesWhileItIsOpen() {
        open("pass = 'good'\npulse_ms = 300");

        sorted(0, "good");
        arrives(250);

        assertLevels("high 100", "low 251");
    }

    @Test
    void aPassGateStaysOpenForGoodObjectsCloseTogetherAndShutsBeforeABadOne() {
        open(PASS_GOOD);

        sorted(0, "good");
        sorted(150, "good");
        sorted(300, "bad");

        assertLevels("high 1000", "low 1300");
    }

    @Test
    void aLateResultGetsWhatIsLeftOfItsPulseAndSaysIfThatIsNothing() {
        open(PASS_GOOD);

        arrives(0);
        assertThat(decided(0, 1100, "good")).isEqualTo(1100);
        arrives(2000);
        assertThat(decided(2000, 3400, "good")).isEqualTo(TOO_LATE);

        assertLevels("high 1100", "low 1300");
    }

    @Test
    void aSensorThatChattersBeyondMemoryLeavesAPassGateShut() {
        open("pass = 'good'\ndelay_ms = 5000\npulse_ms = 300");

        sorted(0, "good");
        IntStream.range(0, 2 * EdgeLog.KEPT).forEach(edge -> arrives(200 + edge));

        assertLevels();
    }

    @Test
    void aStopDropsEveryPinAndPassesNothingThatIsStillOnItsWay() {
        open(PASS_GOOD);
        assertThat(board.pin(READY).isHigh()).isFalse();
        gates.tick(true);
        assertThat(board.pin(READY).isHigh()).isTrue();
        sorted(0, "good");
        sorted(500, "good");
        until(1100);

        gates.release();

        assertThat(board.pin(READY).isHigh()).isFalse();
        assertLevels("high 1000", "low 1100");
    }

    @Test
    void onARandomBeltAPassGateIsOpenForEveryGoodObjectAndNoOther() {
        open(PASS_GOOD);
        SplittableRandom random = new SplittableRandom(7);
        List<Boolean> good = new ArrayList<>();
        List<Boolean> passed = new ArrayList<>();
        for (long millis = 0; good.size() < 3 * Gate.MAX_UNDER_WAY; millis += random.nextLong(CYCLE + 1, 600)) {
            ticker.schedule(
                    (millis + 1001) * MILLISECOND,
                    () -> passed.add(board.pin(GATE).isHigh()));
            int kind = random.nextInt(4);
            good.add(kind == 0);
            if (kind == 3) {
                arrives(millis);
            } else {
                sorted(millis, kind == 2 ? null : KINDS.names().get(kind));
            }
        }
        ticker.sleepNanos(2000 * MILLISECOND);

        assertThat(passed).isEqualTo(good);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "pass = 'good' | needs output.pulse_ms",
                "pass = 'good';pulse_ms = 5;no_label = 'high' | would let an object with no label pass",
                "pass = 'good';pulse_ms = 5;label = 'bad' | Keep one of the two",
                "label = ['bad', 'ugly'] | never gives. It gives good, fair, bad",
                "label = [] | must be text in quotes",
                "pulse_ms = 5 | output.label is missing"
            })
    void aGateThatCouldSortWronglyIsRefused(String gate, String complaint) {
        assertThatThrownBy(() -> open(gate.replace(';', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(complaint);
    }
}
