package org.specklet.endtoend.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.specklet.app.config.Config;
import org.specklet.app.device.DeviceState;
import org.specklet.app.input.InputReader;
import org.specklet.app.input.InputSource;
import org.specklet.app.session.Session;
import org.specklet.cli.common.Benches;
import org.specklet.core.model.Model;
import org.specklet.core.recording.GateFiring;
import org.specklet.core.result.Result;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.endtoend.LiveDevice;
import org.specklet.simulator.Fault;
import org.specklet.simulator.Simulation;

/** Gates and the ready pin on a whole device. Their timing in detail is GatesTest's. */
class BeltTest extends CliTestBase {
    private static final Path OBJECTS = Cli.example("objects");
    private static final int SENSOR = 24;
    private static final int GATE = 25;
    private static final int READY = 26;
    private static final long DELAY_MILLIS = 400;

    private Config config(String... more) {
        List<String> settings = new ArrayList<>(List.of(
                "device.ready_pin=" + READY,
                "output.pin=" + GATE,
                "output.pass=['3', '7']",
                "output.pulse_ms=10",
                "output.delay_ms=" + DELAY_MILLIS));
        settings.addAll(List.of(more));
        return cli.config(OBJECTS, settings.toArray(String[]::new));
    }

    @Test
    void theGateRisesWhenItsResultsSayWithManyObjectsUnderWayAndAReplaySaysTheSame() {
        Model model = Model.load(trainDigits(OBJECTS, 8));
        List<Result> results = new CopyOnWriteArrayList<>();
        List<Long> arrivals = new ArrayList<>();
        List<Long> rises = new ArrayList<>();
        long stoppedMillis;
        try (Session session = Benches.session(config())) {
            Simulation world = session.rig().simulation();
            noteRises(world, SENSOR, arrivals);
            noteRises(world, GATE, rises);
            InputSource rows = session.read(() -> InputReader.of(Digits.TEST));
            session.run(session.open(model, rows, file("belt.rec"), results::addAll), Long.MAX_VALUE);
            stoppedMillis = world.ticker().epochMillis();
            assertThat(world.isPinHigh(GATE) || world.isPinHigh(READY)).isFalse();
        }

        List<Long> due = new ArrayList<>();
        for (int object = 0; object < results.size(); object++) {
            Result result = results.get(object);
            boolean good = "3".equals(result.label()) || "7".equals(result.label());
            assertThat(result.gates()).extracting(GateFiring::pin).isEqualTo(good ? List.of(GATE) : List.of());
            if (good) {
                due.add(arrivals.get(object) + DELAY_MILLIS);
                assertThat(result.gates().get(0).time().toEpochMilli())
                        .isCloseTo(arrivals.get(object) + DELAY_MILLIS, within(1L));
            }
        }
        assertThat(arrivals.get(8) - arrivals.get(0)).isLessThan(DELAY_MILLIS);
        assertThat(rises)
                .hasSizeGreaterThan(10)
                .isEqualTo(
                        due.stream().filter(millis -> millis <= stoppedMillis).toList());
        assertThat(cli.run("replay", "--recording", file("belt.rec"))
                        .succeeded()
                        .out()
                        .lines())
                .containsExactlyElementsOf(results.stream().map(Result::toJson).toList());
    }

    private static void noteRises(Simulation world, int pin, List<Long> epochMillis) {
        world.board().pin(pin).onChange(high -> {
            if (high) {
                epochMillis.add(world.ticker().epochMillis());
            }
        });
    }

    @Test
    void theReadyPinIsLowInAFaultAPauseAHangAndAfterDrift() {
        try (LiveDevice live =
                new LiveDevice(config("drift.heal=false", "drift.probe_period_s=0.1"), trainDigits(OBJECTS, 8))) {
            awaitReady(live, true);
            live.world.inject(Fault.BEAM_BLOCKED);
            awaitReady(live, false);
            live.world.clear(Fault.BEAM_BLOCKED);
            awaitReady(live, true);

            live.device.pause().join();
            awaitReady(live, false);
            live.device.resume().join();
            awaitReady(live, true);

            CompletableFuture<Void> busAnswers = hang(live.world);
            try {
                awaitReady(live, false);
                assertThat(live.world.isLaserLit()).isFalse();
            } finally {
                busAnswers.complete(null);
            }
            awaitReady(live, true);

            live.world.decorrelate(0.5);
            live.reach(DeviceState.DEGRADED);
            assertThat(live.world.isPinHigh(READY)).isFalse();
        }
    }

    /** Holds the bench's thread where it next looks at the sensor, while four simulated seconds go by. */
    private static CompletableFuture<Void> hang(Simulation world) {
        CompletableFuture<Void> busAnswers = new CompletableFuture<>();
        world.board().pin(SENSOR).follow(() -> {
            if (!busAnswers.isDone()) {
                world.ticker().sleepNanos(TimeUnit.SECONDS.toNanos(4));
                busAnswers.join();
            }
            return false;
        });
        return busAnswers;
    }

    private static void awaitReady(LiveDevice live, boolean high) {
        await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(5))
                .until(() -> live.world.isPinHigh(READY) == high);
    }
}
