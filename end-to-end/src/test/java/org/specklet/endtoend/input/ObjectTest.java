package org.specklet.endtoend.input;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.specklet.app.config.Config;
import org.specklet.app.device.DeviceState;
import org.specklet.core.pattern.Sample;
import org.specklet.core.recording.LabelledCycles;
import org.specklet.core.result.Result;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.endtoend.LiveDevice;
import org.specklet.formats.Npy;
import org.specklet.formats.PatternFiles;

class ObjectTest extends CliTestBase {
    private static final Path OBJECTS = Cli.example("objects");

    private Path recordAndTrain() {
        cli.run("record", "--config", OBJECTS, "--inputs", Digits.train(), "--out", file("belt.rec"))
                .succeeded();
        cli.run("train", "classifier", "--recording", file("belt.rec"), "--out", file("belt.model"), "--no-report")
                .succeeded();
        return file("belt.model");
    }

    @Test
    void aRecordingResumesTrainsAndItsModelHeals() throws IOException {
        cli.run("record", "--config", OBJECTS, "--inputs", Digits.train(), "--count", 700, "--out", file("belt.rec"))
                .succeeded();
        try (RandomAccessFile torn = new RandomAccessFile(file("belt.rec").toFile(), "rw")) {
            torn.setLength(torn.length() - 9);
        }
        Path model = recordAndTrain();
        assertThat(LabelledCycles.load(file("belt.rec")).dataset().samples())
                .isEqualTo(PatternFiles.read(Digits.train()).samples());
        assertThat(cli.accuracy(OBJECTS, model, Digits.test())).isGreaterThan(0.9);
        assertThat(Digits.accuracy(
                        results(OBJECTS, model, Digits.test(), Cli.set("simulator.decorrelation=0.5")), Digits.TEST))
                .isGreaterThan(0.9);
    }

    @Test
    void anEdgeStartsACycleAClassDrivesItsGateAndHasteIsCounted() {
        Sample row = Digits.TEST.samples().get(0);
        Config config = cli.config(
                OBJECTS,
                "output.pin=25",
                "output.label=" + row.label(),
                "simulator.realtime=true",
                "object.delay_ms=50");
        try (LiveDevice live = new LiveDevice(config, recordAndTrain()).reach(DeviceState.RUNNING)) {
            assertThat(pass(live, row).label()).isEqualTo(row.label());
            assertThat(live.world.isPinHigh(25)).isTrue();
            assertThat(pass(live, Digits.TEST.samples().get(1)).label()).isNotEqualTo(row.label());
            assertThat(live.world.isPinHigh(25)).isFalse();
            for (int pulse = 0; pulse < 200; pulse++) {
                live.world.drivePin(24, pulse % 2 == 0);
            }
            await().until(() -> live.device.health().missedTriggers() + live.results.size() == 102);
            assertThat(live.device.health().missedTriggers()).isGreaterThan(50);
            assertThat(live.results.subList(2, live.results.size()))
                    .allSatisfy(result -> assertThat(result.label()).isNull());
        }
    }

    private static Result pass(LiveDevice live, Sample object) {
        int before = live.results.size();
        live.world.drivePin(24, true);
        live.world.placeObject(object.pattern());
        await().until(() -> live.results.size() > before);
        live.world.placeObject(null);
        live.world.drivePin(24, false);
        return live.results.get(before);
    }

    @Test
    void aTimerStartsCyclesWithoutASensor() {
        Path timed = cli.edited("objects", "trigger_pin = 24", "period_ms = 50");
        assertThat(Digits.accuracy(results(timed, recordAndTrain(), Digits.test()), Digits.TEST))
                .isGreaterThan(0.9);
    }

    @Test
    void aLoggersTableWithNoPatternsTrainsButItsModelWithholdsAfterDrift() throws IOException {
        recordAndTrain();
        cli.run("convert", file("belt.rec"), file("belt.csv")).succeeded();
        cli.run("convert", file("belt.rec"), file("belt.npy")).succeeded();
        assertThat(Npy.read(file("belt.npy")).shape()).containsExactly(1500, 128);
        Path logged = cli.write(
                "logger.csv",
                Files.readAllLines(file("belt.csv")).stream()
                        .map(line -> List.of(line.split(",", -1)))
                        .map(cells -> cells.get(2) + ";"
                                + String.join(";", cells.subList(86, cells.size()))
                                        .replace('.', ','))
                        .collect(joining("\n", "Logger 7\n\n", "")));
        cli.run("convert", logged, file("logger.rec"), "--config", OBJECTS, "--probe-bench")
                .succeeded();
        assertThat(cli.run("train", "classifier", "--recording", file("logger.rec"), "--out", file("logger.model"))
                        .succeeded()
                        .err())
                .contains("cannot heal");
        assertThat(Digits.accuracy(results(OBJECTS, file("logger.model"), Digits.test()), Digits.TEST))
                .isGreaterThan(0.9);
        assertThat(results(OBJECTS, file("logger.model"), Digits.test(), Cli.set("simulator.decorrelation=0.5")))
                .hasSize(100)
                .allSatisfy(result -> assertThat(result).containsEntry("reason", "drift"));
    }

    @Test
    void aDmdThatHoldsExportedFramesFindsItsPlaceAndClassifies() {
        Path config = cli.edited(
                "dmd",
                "\"dlpc900\"",
                "\"exported\"\nframes = \"frames\"",
                "[1920, 1080]",
                "[256, 192]",
                "[simulator]",
                "[object]\ntrigger_pin = 5\n[simulator]");
        cli.run("frames", "--config", config, "--out", file("frames")).succeeded();
        cli.run("record", "--config", config, "--inputs", Digits.train(), "--out", file("belt.rec"))
                .succeeded();
        cli.run("train", "classifier", "--recording", file("belt.rec"), "--out", file("belt.model"), "--no-report")
                .succeeded();
        assertThat(Digits.accuracy(results(config, file("belt.model"), Digits.test()), Digits.TEST))
                .isGreaterThan(0.9);
    }
}
