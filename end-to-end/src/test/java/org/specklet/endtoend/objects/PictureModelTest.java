package org.specklet.endtoend.objects;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.LabelledPicture;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;

class PictureModelTest extends CliTestBase {
    /** Guessing scores a third. The noise differs with the load, since simulated time follows the wall while a device waits. */
    private static final double GOOD = 0.8;

    private static final Path OBJECTS = Cli.example("objects");
    private static final String[] KINDS = {"coin", "washer", "chip"};
    private static final List<LabelledPicture> TEST = Parts.draw(60, 2, KINDS);
    private static final List<String> CLEAR =
            Cli.set("simulator.object_absorption=0", "simulator.object_phase_rad=1.5");
    private static final List<String> QUICK = List.of("--readout", "prototypes", "--steps", "0");

    private Path record(String name, List<LabelledPicture> parts, Object... more) {
        cli.run(
                        "record",
                        "--config",
                        OBJECTS,
                        Parts.SMALL_BENCH,
                        "--inputs",
                        Parts.write(cli, name + ".csv", parts),
                        "--out",
                        file(name),
                        List.of(more))
                .succeeded();
        return file(name);
    }

    private String train(Object... source) {
        return cli.run("train", "classifier", List.of(source), QUICK, "--out", file("a.model"))
                .succeeded()
                .err();
    }

    private void recordAndTrain(Object... more) {
        train("--recording", record("a.rec", Parts.draw(150, 1, KINDS), more));
    }

    private List<Map<String, Object>> sort(Path config, List<LabelledPicture> parts, Object... more) {
        return results(config, file("a.model"), Parts.write(cli, "test.csv", parts), Parts.SMALL_BENCH, List.of(more));
    }

    private double accuracy(Object... more) {
        return Parts.accuracy(sort(OBJECTS, TEST, more), TEST);
    }

    @Test
    void itSortsHealsAndMovesToAnotherMediumOrOtherPhotodiodes() {
        recordAndTrain();

        assertThat(accuracy()).isGreaterThan(GOOD);
        assertThat(accuracy(Cli.set("simulator.decorrelation=0.06"))).isGreaterThan(GOOD);
        assertThat(accuracy(Cli.set("simulator.seed=2"))).isGreaterThan(GOOD);
        assertThat(accuracy(Cli.set("detector.adc.0.channels=[0,1,2,3,4]", "modulator.levels=phase")))
                .isGreaterThan(GOOD);
        assertThat(cli.run("run", "--config", OBJECTS, "--model", file("a.model"))
                        .refusal())
                .contains("36 inputs");
    }

    @Test
    void clearObjectsHealAtOnceAfterDriftAndAfterAFewObjectsOnANewMedium() {
        recordAndTrain(CLEAR);
        assertThat(accuracy(CLEAR, Cli.set("simulator.decorrelation=0.2"))).isGreaterThan(GOOD);

        // On a slow modulator the guard is due after every object, and must not crowd the decision out.
        List<Map<String, Object>> moved =
                sort(OBJECTS, TEST, CLEAR, Cli.set("simulator.seed=2", "modulator.settle_us=70000"));

        assertThat(moved.subList(0, 8)).allSatisfy(result -> assertThat(result).containsEntry("reason", "drift"));
        assertThat(Parts.accuracy(moved.subList(24, 60), TEST.subList(24, 60))).isGreaterThan(GOOD);
    }

    @Test
    void faintObjectsBearDriftThroughTheCorrectionOrGetNoLabelWithoutASensor() {
        List<String> faint = Cli.set("simulator.object_absorption=0.3");
        List<String> drifted = Cli.set("simulator.decorrelation=0.006", "drift.heal=false");
        recordAndTrain(faint);

        assertThat(accuracy(faint, drifted)).isGreaterThan(GOOD);
        assertThat(sort(cli.edited("objects", "trigger_pin = 24", "period_ms = 50"), TEST, faint, drifted))
                .allSatisfy(result -> assertThat(result).containsEntry("reason", "drift"));
    }

    @Test
    void objectsThatDoNotFitThePredictionsAreWithheld() {
        recordAndTrain();

        List<Map<String, Object>> results = sort(OBJECTS, TEST, CLEAR);

        assertThat(results.subList(20, 60))
                .allSatisfy(result -> assertThat(result).containsEntry("reason", "model_misfit"));
    }

    @Test
    void anOpaqueClassIsAddedFromAnotherDeviceAndIsNoBlockedBeam() {
        train(
                "--recording",
                record("a.rec", Parts.draw(100, 1, "coin", "chip", "washer")),
                "--recording",
                record(
                        "b.rec",
                        Parts.draw(60, 3, "lid", "coin"),
                        Cli.set("simulator.seed=5", "modulator.levels=phase")),
                "--recording",
                record("c.rec", Parts.draw(20, 4, "coin")));
        List<LabelledPicture> parts = Parts.draw(40, 2, "coin", "lid", "washer", "chip");

        assertThat(Parts.accuracy(sort(OBJECTS, parts), parts)).isGreaterThan(GOOD);
        List<Map<String, Object>> blocked = sort(
                OBJECTS,
                Parts.draw(40, 2, "lid", "coin"),
                Cli.set("simulator.fault.kind=beam-blocked", "simulator.fault.start_s=0.6"));
        assertThat(blocked.get(0)).containsEntry("label", "lid");
        assertThat(blocked.subList(20, 40))
                .allSatisfy(result -> assertThat(result).containsEntry("reason", "no_light"));
    }

    @Test
    void anyRecordingOfTheObjectsCanBeEvaluatedAndReplayed() {
        recordAndTrain();
        Path elsewhere = record("elsewhere.rec", TEST, Cli.set("simulator.seed=2"));
        Path ownMasks = record("own.rec", TEST, "--model", file("a.model"));

        for (Path recording : List.of(elsewhere, ownMasks)) {
            Map<String, Object> score = cli.run(
                            "evaluate", "--recording", recording, "--model", file("a.model"), "--json")
                    .succeeded()
                    .json()
                    .get(0);
            assertThat(Cli.number(score, "accuracy")).isGreaterThan(GOOD);
            assertThat(score.get("origin").toString().contains("predicted")).isEqualTo(recording.equals(elsewhere));
            assertThat(Parts.accuracy(
                            cli.run("replay", "--recording", recording, "--model", file("a.model"))
                                    .succeeded()
                                    .json(),
                            TEST))
                    .isEqualTo(Cli.number(score, "accuracy"));
        }
        List<Map<String, Object>> printed =
                sort(OBJECTS, TEST, "--record", file("run.rec"), Cli.set("simulator.decorrelation=0.003"));
        assertThat(cli.run("replay", "--recording", file("run.rec")).succeeded().json())
                .isEqualTo(printed);
    }

    /** The files in stored/2 were written by the release that made those formats, and never change. */
    @Test
    void aStoredRecordingAndItsModelStillTrainReplayAndHeal() throws IOException {
        Path stored = Cli.ROOT.resolve("end-to-end/src/test/resources/stored/2");
        List<LabelledPicture> parts = Parts.draw(30, 2, "chip", "coin");
        List<String> bench = Cli.set("simulator.decorrelation=0.1");
        Files.copy(stored.resolve("objects.model"), file("a.model"));

        assertThat(Parts.accuracy(sort(OBJECTS, parts, CLEAR, bench), parts)).isGreaterThan(GOOD);
        assertThat(cli.run("replay", "--recording", stored.resolve("objects-run.rec"))
                        .succeeded()
                        .out())
                .isEqualTo(Files.readString(stored.resolve("objects-run.jsonl")));
        assertThat(train("--recording", stored.resolve("objects.rec")))
                .contains("Recovered 40 pictures, in amplitude and phase");
    }

    @Test
    void theReportShowsAWrongLabelFirst() {
        Path recording = record("a.rec", Parts.draw(90, 1, KINDS));
        cli.run("relabel", "--recording", recording, "--seq", 50, "--to", "coin", "--out", recording)
                .succeeded();

        train("--recording", recording);

        assertThat(file("a.model.html"))
                .content()
                .containsPattern("<h3>coin: 31 of 31</h3>\\n<figure><svg.*seq 50, looks like washer");
    }

    @ParameterizedTest
    @CsvSource({"simulator.object_cells_per_s=200, may move", "simulator.grains=6, several speckle grains"})
    void whereThereAreNoPicturesTheReadingsAreLearntAndTheCauseAndCostAreTold(String setting, String cause) {
        String log = train("--recording", record("a.rec", Parts.draw(60, 1, KINDS), Cli.set(setting)));

        assertThat(log).contains(cause, "learns from the readings", "cannot heal");
        assertThat(Model.load(file("a.model")).plan().stages()).hasSize(16);
    }

    @Test
    void aUsersOwnPicturesTrainWithNoRecording() {
        List<String> centred = Cli.set("simulator.jitter_cells=0");
        train("--config", OBJECTS, Parts.SMALL_BENCH, "--data", Parts.write(cli, "own.csv", Parts.draw(150, 1, KINDS)));

        assertThat(cli.accuracy(
                        OBJECTS, file("a.model"), Parts.write(cli, "test.csv", TEST), Parts.SMALL_BENCH, centred))
                .isGreaterThan(GOOD);
        assertThat(accuracy(centred, Cli.set("simulator.seed=2"))).isGreaterThan(GOOD);
    }
}
