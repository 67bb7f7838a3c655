package org.specklet.endtoend.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.specklet.app.device.DeviceState;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Sample;
import org.specklet.core.result.Result;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.endtoend.LiveDevice;
import org.specklet.simulator.digits.TiltedDigits;

class HealingTest extends CliTestBase {
    private static final List<String> DRIFTED = Cli.set("simulator.decorrelation=0.5");

    @Test
    void aDriftedClassifierHealsBeforeItsFirstLabelAndResumesHealed() {
        String original = Model.load(Digits.model()).id();
        double fresh = cli.accuracy(PHOTODIODES, Digits.model(), Digits.test());
        assertThat(cli.accuracy(PHOTODIODES, Digits.model(), Digits.test(), DRIFTED))
                .isLessThan(0.5);
        List<Map<String, Object>> results = results(PHOTODIODES, Digits.model(), Digits.test(), DRIFTED);
        assertThat(Digits.accuracy(results, Digits.TEST)).isGreaterThan(fresh - 0.05);
        assertThat(results).extracting(result -> result.get("model")).doesNotContain(original);
        List<Map<String, Object>> resumed =
                results(PHOTODIODES, Digits.model(), Digits.test(), DRIFTED, Cli.set("drift.heal=false"));
        assertThat(Digits.accuracy(resumed, Digits.TEST)).isGreaterThan(fresh - 0.05);
        assertThat(resumed)
                .extracting(result -> result.get("model"))
                .containsOnly(results.get(results.size() - 1).get("model"));
    }

    @Test
    void withHealingOffAStaleModelGivesNoLabelsAndTheLaserRests() {
        assertThat(results(PHOTODIODES, Digits.model(), Digits.test(), DRIFTED, Cli.set("drift.heal=false")))
                .hasSize(100)
                .allSatisfy(result ->
                        assertThat(result).containsEntry("label", null).containsEntry("reason", "drift"));
        try (LiveDevice live = new LiveDevice(
                cli.config(PHOTODIODES, "simulator.decorrelation=0.5", "drift.heal=false"), Digits.model())) {
            await().until(() -> live.device.health().alarm() != null && !live.world.isLaserLit());
            assertThat(live.device.health().alarm()).contains("drift.heal is false");
            Sample row = Digits.TEST.samples().get(0);
            assertThat(live.device.recalibrate().join()).contains("is in use");
            assertThat(live.classify(row.pattern()).label()).isEqualTo(row.label());
        }
    }

    @Test
    void aKnockNeverBecomesAStaleLabelAndAChangeOfPowerNeedsNoHealing() {
        Sample row = Digits.TEST.samples().get(0);
        try (LiveDevice live = new LiveDevice(cli.config(PHOTODIODES), Digits.model()).reach(DeviceState.RUNNING)) {
            String original = live.device.model().id();
            live.world.setLaserPower(0.6);
            assertThat(live.classify(row.pattern()).label()).isEqualTo(row.label());
            assertThat(live.device.health().lightLevel()).isCloseTo(0.6f, within(0.03f));
            assertThat(live.device.health().heals()).isZero();
            live.world.decorrelate(0.4);
            Result next = live.classify(row.pattern());
            assertThat(next.label()).isEqualTo(row.label());
            assertThat(next.model()).isNotEqualTo(original);
        }
    }

    @Test
    void aFileWaitsThroughAHealingThatAPassingFaultSpoils() {
        Dataset rows = TiltedDigits.generate(1000, 3);
        assertThat(Digits.accuracy(
                        results(
                                PHOTODIODES,
                                Digits.model(),
                                csv("rows.csv", rows),
                                Cli.set(
                                        "simulator.fault.kind=mask-lag",
                                        "simulator.fault.start_s=0.5",
                                        "simulator.fault.length_s=0.5")),
                        rows))
                .isGreaterThan(0.95);
    }

    @Test
    void aHalfWrittenHealedModelIsPassedOver() throws IOException {
        results(PHOTODIODES, Digits.model(), Digits.test(), DRIFTED);
        Path healed =
                file("state/simulated/models/" + Model.load(Digits.model()).id() + "/healed.model");
        Files.write(healed, Arrays.copyOf(Files.readAllBytes(healed), 5000));
        assertThat(Digits.accuracy(results(PHOTODIODES, Digits.model(), Digits.test(), DRIFTED), Digits.TEST))
                .isGreaterThan(0.85);
    }

    @ParameterizedTest
    @CsvSource({"deep-ses, 20", "ridge, 200"})
    void modelsOnACameraHeal(String method, int modes) {
        Path config = cli.edited("camera", "256", "48");
        Path rows = csv("rows.csv", TiltedDigits.generate(400, 1));
        cli.run(
                        "train",
                        method,
                        "--config",
                        config,
                        "--data",
                        rows,
                        "--modes",
                        modes,
                        "--out",
                        file("m.model"),
                        "--no-report")
                .succeeded();
        double fresh = cli.accuracy(config, file("m.model"), Digits.test());
        assertThat(fresh).isGreaterThan(0.7);
        assertThat(Digits.accuracy(results(config, file("m.model"), Digits.test(), DRIFTED), Digits.TEST))
                .isGreaterThan(fresh - 0.1);
    }

    @Test
    void aModelThatWasTrainedAwayFromTheBenchRuns() {
        cli.run("calibrate", "--config", PHOTODIODES, "--out", file("medium.npy"))
                .succeeded();
        cli.run(
                        "train",
                        "classifier",
                        "--medium",
                        file("medium.npy"),
                        "--data",
                        Digits.train(),
                        "--exposures",
                        8,
                        "--out",
                        file("away.model"),
                        Digits.QUICK)
                .succeeded();
        assertThat(Digits.accuracy(results(PHOTODIODES, file("away.model"), Digits.test()), Digits.TEST))
                .isGreaterThan(0.9);
    }
}
