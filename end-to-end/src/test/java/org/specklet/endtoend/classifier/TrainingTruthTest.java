package org.specklet.endtoend.classifier;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.LabelledCycles;
import org.specklet.core.recording.RecordingWriter;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.simulator.digits.TiltedDigits;

/** What {@code train classifier} tells its user, and what it will not take on trust. */
class TrainingTruthTest extends CliTestBase {
    private static final Path OBJECTS = Cli.example("objects");

    private Cli.Outcome train(Dataset rows, Object... more) {
        return cli.trainClassifier(
                PHOTODIODES,
                csv("rows.csv", rows),
                file("m.model"),
                "--exposures",
                4,
                "--steps",
                0,
                "--no-report",
                List.of(more));
    }

    private Cli.Outcome trainFrom(String recording, Object... more) {
        return cli.run(
                "train",
                "classifier",
                "--recording",
                file(recording),
                "--out",
                file("m.model"),
                "--no-report",
                List.of(more));
    }

    private Model model() {
        return Model.load(file("m.model"));
    }

    private static Dataset changed(int rows, BiFunction<Integer, Sample, Sample> change) {
        List<Sample> digits = TiltedDigits.generate(rows, 1).samples();
        return new Dataset(IntStream.range(0, rows)
                .mapToObj(row -> change.apply(row, digits.get(row)))
                .toList());
    }

    @Test
    void spellingsAreMergedUnlessKeptApartAndEvaluateMatchesThemToo() {
        Dataset rows = changed(
                300,
                (row, digit) -> new Sample(digit.pattern(), (row % 7 == 0 ? "DIGIT" : "digit ") + digit.label(), null));
        assertThat(train(rows).succeeded().err())
                .contains(
                        "\"digit 3\", \"DIGIT3\"",
                        "merged as \"digit 3\"",
                        "Recall",
                        "guessing scores 10.0%",
                        "More specimens")
                .doesNotContain("no better than guessing", "negative");
        assertThat(model().network().decision().names()).hasSize(10);
        assertThat(cli.accuracy(PHOTODIODES, file("m.model"), file("rows.csv"))).isGreaterThan(0.97);
        train(rows, "--exact-labels").succeeded();
        assertThat(model().network().decision().names()).hasSizeGreaterThan(15);
    }

    @Test
    void labelsThatMeanNothingGetAPlainWarning() {
        SplittableRandom random = new SplittableRandom(1);
        assertThat(train(changed(
                                200,
                                (row, digit) ->
                                        new Sample(digit.pattern(), random.nextBoolean() ? "good" : "bad", null)))
                        .succeeded()
                        .err())
                .contains("no better than guessing");
    }

    @Test
    void classesThatAreEachOthersNegativeAreNamedOnAPhaseBenchOnly() {
        Dataset rows = changed(
                400,
                (row, digit) -> digit.label().equals("7") && row % 20 < 10
                        ? new Sample(
                                Pattern.generate(81, input -> -digit.pattern().get(input)), "inverted", null)
                        : digit);
        assertThat(train(rows).succeeded().err()).contains("\"7\" and \"inverted\" are each other's negative");
        assertThat(train(rows, Cli.set("modulator.levels=on-off")).succeeded().err())
                .doesNotContain("negative");
    }

    @Test
    void aPolicyThatMakesNoSenseIsRefusedByName() {
        Dataset rows = TiltedDigits.generate(50, 1);
        assertThat(train(rows, "--reject-rate", 5).refusal()).contains("such as 0.05");
        assertThat(train(rows, "--min-confidence", 90).refusal()).contains("such as 0.9");
        assertThat(train(rows, "--cost", "3=0").refusal()).contains("above 0");
        assertThat(train(rows, "--cost", "33=2").refusal()).contains("Did you mean \"3\"");
        assertThat(file("m.model")).doesNotExist();
    }

    @Test
    void aNetworkHealsWithItsPolicyAndItsRenamedClasses() {
        train(TiltedDigits.generate(400, 1), "--readout", "network", "--min-confidence", 0.4)
                .succeeded();
        cli.run("regroup", "--model", file("m.model"), "--rename", "7=seven", "--out", file("named.model"))
                .succeeded();
        List<Map<String, Object>> results =
                results(PHOTODIODES, file("named.model"), Digits.test(), Cli.set("simulator.decorrelation=0.3"));
        assertThat(results)
                .extracting(result -> result.get("model"))
                .doesNotContain(Model.load(file("named.model")).id());
        assertThat(results)
                .extracting(result -> result.get("label"))
                .contains("seven")
                .doesNotContain("7");
        assertThat(results)
                .filteredOn(result -> result.get("label") != null)
                .allSatisfy(
                        result -> assertThat(Cli.number(result, "confidence")).isGreaterThanOrEqualTo(0.4));
        assertThat(Digits.accuracy(results, Digits.TEST)).isGreaterThan(0.7);
    }

    @Test
    void theDevicesOwnLabelsAreLearntOnlyWhenAskedFor() {
        Path unlabelled = csv("unlabelled.csv", changed(200, (row, digit) -> new Sample(digit.pattern(), null, null)));
        results(
                PHOTODIODES,
                Digits.model(),
                unlabelled,
                "--record",
                file("run.rec"),
                Cli.set("classifier.stop_when_sure=false"));
        assertThat(trainFrom("run.rec").refusal()).contains("not taken for true", "--trust-predictions");
        assertThat(trainFrom("run.rec", "--trust-predictions").succeeded().err())
                .contains("learns their mistakes");
        assertThat(model().network().decision().names()).hasSize(10);
    }

    @Test
    void patternsThatDoNotExplainTheLightAreNotKept() {
        cli.run(
                        "record",
                        "--config",
                        OBJECTS,
                        "--inputs",
                        csv("rows.csv", TiltedDigits.generate(400, 1)),
                        "--out",
                        file("true.rec"))
                .succeeded();
        assertThat(trainFrom("true.rec").succeeded().err()).doesNotContain("do not explain");
        assertThat(model().recipe().keepsExamples()).isTrue();

        LabelledCycles recorded = LabelledCycles.load(file("true.rec"));
        RecordingWriter.writeWhole(
                file("mirrored.rec"),
                recorded.setup(),
                sink -> recorded.cycles()
                        .forEach(cycle -> sink.accept(new Cycle(
                                cycle.seq(),
                                cycle.epochMillis(),
                                Pattern.generate(81, input -> cycle.pattern().get(input / 9 * 9 + 8 - input % 9)),
                                cycle.label(),
                                null,
                                cycle.readings(),
                                1,
                                null,
                                null))));
        assertThat(trainFrom("mirrored.rec").succeeded().err())
                .contains("do not explain its light", "mirrored", "cannot heal");
        assertThat(model().recipe().keepsExamples()).isFalse();
        assertThat(Digits.accuracy(results(OBJECTS, file("m.model"), Digits.test()), Digits.TEST))
                .isGreaterThan(0.9);
    }
}
