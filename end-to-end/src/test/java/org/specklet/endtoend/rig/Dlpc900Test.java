package org.specklet.endtoend.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.app.device.Device;
import org.specklet.app.input.PacedInputs;
import org.specklet.app.rig.Rig;
import org.specklet.app.session.Session;
import org.specklet.cli.common.Benches;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.math.Rows;
import org.specklet.core.model.Model;
import org.specklet.core.model.Probes;
import org.specklet.core.pattern.Pattern;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.simulator.dmd.Dlpc900Model;

/** The DLPC900's driver against a model that charges a millisecond for each USB report. */
class Dlpc900Test extends CliTestBase {
    private static final int LASER = 17;
    private static final int[] MODES = IntStream.range(0, 8).toArray();

    private final ExposurePlan masks = ExposurePlan.of(randomPatterns(8, 81, 1).patterns(), MODES);
    private final ExposurePlan probes = Probes.planFor(masks);
    private final ExposurePlan guard = new ExposurePlan(probes.stages().subList(20, 21));

    private Rig open() {
        Rig rig = Benches.open(
                cli.config(Cli.example("dmd"), "simulator.noise=0", "simulator.power_wander=0", "simulator.flicker=0"));
        rig.bench().start();
        return rig;
    }

    private static Dlpc900Model chip(Rig rig) {
        return (Dlpc900Model) rig.simulation().board().usb("dmd");
    }

    private static float[] read(Rig rig, ExposurePlan plan, Pattern input) {
        float[] readings = new float[plan.readings()];
        rig.bench().read(plan, input, readings);
        return readings;
    }

    @Test
    void keptFramesAreUploadedOnceAndGiveTheSameLight() {
        try (Rig rig = open()) {
            float[] underMasks = read(rig, masks, null);
            float[] underGuard = read(rig, guard, null);
            rig.bench().keep(List.of(probes, masks));
            read(rig, probes, null);
            long images = chip(rig).imagesReceived();

            assertThat(read(rig, masks, null)).containsExactly(underMasks, within(0.001f));
            assertThat(read(rig, guard, null)).containsExactly(underGuard, within(0.001f));
            // A new dark level makes the bench test itself, with patterns of its own.
            rig.bench().start();
            read(rig, guard, null);
            read(rig, probes, null);

            assertThat(chip(rig).imagesReceived()).isEqualTo(images);
        }
    }

    @Test
    void aPatternInputAndItsGuardShareOneImage() {
        try (Rig rig = open()) {
            rig.bench().keep(List.of(probes));
            read(rig, probes, null);
            read(rig, guard, null);
            long images = chip(rig).imagesReceived();
            long startNanos = rig.ticker().nanos();

            for (Pattern input : randomPatterns(10, 81, 2).patterns()) {
                read(rig, masks, input);
                read(rig, guard, null);
            }

            assertThat(chip(rig).imagesReceived()).isEqualTo(images + 10);
            assertThat((rig.ticker().nanos() - startNanos) / 1e6 / 10)
                    .as("milliseconds an input")
                    .isBetween(150.0, 330.0);
        }
    }

    /** An hour of simulated time holds hundreds of rounds of probes, and several new dark levels. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anIdleDeviceUploadsNothing(boolean objects) {
        Path file = objects
                ? cli.edited("dmd", "[simulator]", "[object]\ntrigger_pin = 5\n[simulator]")
                : Cli.example("dmd");
        Model model = Model.load(trainDigits(file, 8));
        try (Session session = Benches.session(cli.config(file))) {
            Rig rig = session.rig();
            List<Long> imagesWhileIdle = new ArrayList<>();
            long start = rig.ticker().nanos();
            for (long minutes : new long[] {1, 59}) {
                rig.simulation()
                        .ticker()
                        .schedule(
                                start + TimeUnit.MINUTES.toNanos(minutes),
                                () -> imagesWhileIdle.add(chip(rig).imagesReceived()));
            }
            Device device = session.open(
                    model, new PacedInputs(Digits.TEST, rig.ticker(), Duration.ofHours(1)), null, results -> {});

            session.run(device, 1, Duration.ofSeconds(1));

            assertThat(device.health().rejects()).isZero();
            assertThat(imagesWhileIdle).hasSize(2).containsOnly(imagesWhileIdle.get(0));
        }
    }

    @Test
    void anUploadOfSeveralSecondsIsNotTakenForAHang() {
        try (Rig rig = Benches.open(cli.config(Cli.example("dmd"), "dmd.size=[2560,1600]"))) {
            rig.bench().start();
            long start = rig.ticker().nanos();
            // The laser's guard looks by the wall clock, so give it time to look late in the upload.
            rig.simulation()
                    .ticker()
                    .schedule(
                            start + TimeUnit.SECONDS.toNanos(4),
                            () -> LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100)));
            List<Long> shownNanos = new ArrayList<>();

            rig.bench()
                    .expose(
                            randomPatterns(239, 81, 3).patterns(),
                            (index, readings) -> shownNanos.add(rig.ticker().nanos() - start));

            assertThat(shownNanos).hasSize(239).allMatch(nanos -> nanos > TimeUnit.SECONDS.toNanos(4));
            assertThat(rig.simulation().board().pin(LASER).risingEdges()).isEqualTo(1);
        }
    }

    @Test
    void aLaserThatWentOutWhileNobodyUsedTheBenchIsLitAgainAfterAnUpload() {
        try (Rig rig = open()) {
            rig.ticker().sleepNanos(TimeUnit.SECONDS.toNanos(10));
            await().until(() -> !rig.simulation().isLaserLit());

            assertThat(Rows.mean(read(rig, masks, null))).isGreaterThan(0.05f);
        }
    }

    @Test
    void theMirrorsIdleWhileTheBenchRestsAndAfterItCloses() {
        Dlpc900Model chip;
        try (Rig rig = open()) {
            chip = chip(rig);
            float[] before = read(rig, masks, null);
            rig.bench().rest();
            assertThat(chip.isIdle()).isTrue();

            rig.bench().start();
            assertThat(read(rig, masks, null)).containsExactly(before, within(0.001f));
            assertThat(chip.isIdle()).isFalse();
        }
        assertThat(chip.isIdle()).isTrue();
    }
}
