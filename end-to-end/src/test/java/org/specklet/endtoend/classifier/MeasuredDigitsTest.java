package org.specklet.endtoend.classifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.core.model.Model;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.endtoend.Figures;
import org.specklet.endtoend.Listener;
import org.specklet.endtoend.Mosquitto;
import org.specklet.formats.PatternFiles;
import org.specklet.mqtt.Message;

/** The classifier's targets, on the digits and media of other labs. */
@Tag("system")
class MeasuredDigitsTest extends CliTestBase {
    private Path train(int exposures, List<String> settings) {
        cli.trainClassifier(
                        PHOTODIODES,
                        Cli.measured("zno/digits-train.csv"),
                        file("m.model"),
                        settings,
                        "--exposures",
                        exposures,
                        "--no-report")
                .succeeded();
        return file("m.model");
    }

    private static Path testRows() {
        return Cli.measured("zno/digits-test.csv");
    }

    private double runAccuracy(Path config, Path model, Object... more) {
        return Digits.accuracy(results(config, model, testRows(), more), PatternFiles.read(testRows()));
    }

    private static List<String> medium(String name) {
        return Cli.set("simulator.medium=" + Cli.measured(name));
    }

    @Test
    void theMeasuredMediumsResultsReachMosquittoInOrderAndReplay() throws Exception {
        List<String> zno = medium("zno/medium.npy");
        Path model = train(8, zno);
        try (Mosquitto broker = new Mosquitto(folder);
                Listener listener = new Listener(broker.uri(), "photodiodes")) {
            listener.publish(Message.retained(listener.topics.result(), "subscribed"));
            Process subscriber = new ProcessBuilder(
                            "mosquitto_sub",
                            "-h",
                            "127.0.0.1",
                            "-p",
                            "" + broker.port,
                            "-q",
                            "1",
                            "-t",
                            listener.topics.result(),
                            "-C",
                            "532",
                            "-W",
                            "60")
                    .redirectOutput(file("heard").toFile())
                    .start();
            await().until(() -> Files.size(file("heard")) > 0);
            Cli.Outcome run = cli.run(
                            "run",
                            "--config",
                            PHOTODIODES,
                            zno,
                            Cli.set("mqtt.broker=" + broker.uri()),
                            "--model",
                            model,
                            "--inputs",
                            testRows(),
                            "--print",
                            "--record",
                            file("run.rec"))
                    .succeeded();
            assertThat(subscriber.waitFor()).isZero();
            assertThat(Files.readString(file("heard"))).isEqualTo("subscribed\n" + run.out());
            assertThat(cli.run("replay", "--recording", file("run.rec"))
                            .succeeded()
                            .out())
                    .isEqualTo(run.out());
            assertThat(Figures.report(
                            "Measured ZnO, 8 exposures", Digits.accuracy(run.json(), PatternFiles.read(testRows()))))
                    .isGreaterThanOrEqualTo(0.95);
        }
    }

    @ParameterizedTest
    @CsvSource({"8, 0.955", "4, 0.917"})
    @Tag("figures")
    void simulatedMediaReachTheirTargets(int exposures, double target) {
        double mean = IntStream.rangeClosed(1, 3)
                .mapToObj(seed -> Cli.set("simulator.seed=" + seed))
                .mapToDouble(seed -> cli.accuracy(PHOTODIODES, train(exposures, seed), testRows(), seed))
                .average()
                .orElseThrow();
        assertThat(Figures.report("Simulated, seeds 1 to 3, " + exposures + " exposures", mean))
                .isGreaterThanOrEqualTo(target);
    }

    @Test
    @Tag("figures")
    void eightExposuresHealFromDeepDrift() {
        Path model = train(8, List.of());
        double fresh = Figures.report("Simulated, seed 1, 8 exposures", cli.accuracy(PHOTODIODES, model, testRows()));
        assertThat(Figures.report(
                        "Healed from a decorrelation of 0.5, 8 exposures",
                        runAccuracy(PHOTODIODES, model, Cli.set("simulator.decorrelation=0.5"))))
                .isGreaterThan(fresh - 0.02);
    }

    @Test
    void aPressedFibreHealsWithNoStaleLabel() {
        Path model = train(8, medium("fibre/pressed-00um.npy"));
        List<String> pressed = medium("fibre/pressed-40um.npy");
        Figures.report("Fibre, left alone", cli.accuracy(PHOTODIODES, model, testRows(), pressed));
        List<Map<String, Object>> results = results(PHOTODIODES, model, testRows(), pressed);
        assertThat(results)
                .extracting(result -> result.get("model"))
                .doesNotContain(Model.load(model).id());
        assertThat(Figures.report("Fibre, healed", Digits.accuracy(results, PatternFiles.read(testRows()))))
                .isGreaterThanOrEqualTo(0.92);
    }

    @Test
    void objectsAreLearntFromARecordingAlone() {
        Path objects = Cli.example("objects");
        cli.run(
                        "record",
                        "--config",
                        objects,
                        "--inputs",
                        Cli.measured("zno/digits-train.csv"),
                        "--out",
                        file("belt.rec"))
                .succeeded();
        cli.run("train", "classifier", "--recording", file("belt.rec"), "--out", file("belt.model"))
                .succeeded();
        assertThat(Figures.report("Objects, 16 exposures", runAccuracy(objects, file("belt.model"))))
                .isGreaterThanOrEqualTo(0.95);
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 16})
    @Tag("figures")
    void anOnOffModulatorClassifies(int exposures) {
        List<String> onOff = Cli.set("modulator.levels=on-off");
        assertThat(Figures.report(
                        "On/off, " + exposures + " exposures",
                        cli.accuracy(PHOTODIODES, train(exposures, onOff), testRows(), onOff)))
                .isGreaterThan(0.93);
    }
}
