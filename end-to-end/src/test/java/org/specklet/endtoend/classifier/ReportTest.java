package org.specklet.endtoend.classifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.simulator.digits.TiltedDigits;

class ReportTest extends CliTestBase {
    private static final String MARKUP = "<script>alert(1)</script>";

    @Test
    void trainingAndEvaluationEachWriteOneSelfContainedPageInWhichLabelsStayText() throws IOException {
        Path rows = csv(
                "rows.csv",
                new Dataset(TiltedDigits.generate(400, 1).samples().stream()
                        .map(row -> new Sample(row.pattern(), row.label().equals("8") ? MARKUP : row.label(), null))
                        .toList()));
        train(rows, "--exposures", 4, "--steps", 0).succeeded();
        assertThat(cli.run("evaluate", "--config", PHOTODIODES, "--model", file("m.model"), "--data", Digits.test())
                        .succeeded()
                        .out())
                .contains("on a simulated bench", "95% interval", "no optics", "| no label");
        for (String page : List.of("m.model.html", "m.model.evaluation.html")) {
            assertThat(Files.readString(file(page)))
                    .contains(
                            "95% interval",
                            "Confusion matrix",
                            "By exposures",
                            "By detectors",
                            "<dt>Date",
                            "<dt>Data<dd><code>/",
                            "Mask 4",
                            "With no optics",
                            "&lt;script&gt;")
                    .doesNotContain(MARKUP, "src=", "href=");
        }
    }

    @SuppressWarnings("unchecked")
    private static List<Map<String, Object>> wrongRows(Map<String, Object> score) {
        return (List<Map<String, Object>>) score.get("wrong");
    }

    @Test
    void aStaleModelsReportSaysSoAndListsEveryWrongRowWithItsReason() throws IOException {
        Path rows = csv("rows.csv", TiltedDigits.generate(300, 3));

        Map<String, Object> score = cli.run(
                        "evaluate",
                        "--config",
                        PHOTODIODES,
                        Cli.set("simulator.decorrelation=0.7"),
                        "--model",
                        Digits.model(),
                        "--data",
                        rows,
                        "--json",
                        "--report",
                        file("r.html"))
                .succeeded()
                .json()
                .get(0);

        int wrong = 300 - (int) Cli.number(score, "correct");
        assertThat(wrongRows(score))
                .hasSize(wrong)
                .hasSizeGreaterThan(200)
                .allMatch(row -> (row.get("label") == null) == row.containsKey("reason"));
        assertThat(score).containsEntry("drifted", true);
        assertThat(score.get("reject_reasons").toString()).contains("unknown_input");
        String page = Files.readString(file("r.html"));
        assertThat(page).contains("The speckle had drifted", "unlike every class", rows.toString());
        assertThat(page.lines().filter(line -> line.startsWith("<tr><td>row "))).hasSize(wrong);
    }

    @Test
    void aReportNeverOutlivesItsModel() throws IOException {
        train(Digits.test(), "--exposures", 2, "--steps", 0).succeeded();
        cli.run("evaluate", "--config", PHOTODIODES, "--model", file("m.model"), "--data", Digits.test())
                .succeeded();
        assertThat(file("m.model.evaluation.html")).exists();

        train(Digits.test(), "--exposures", 3, "--steps", 0).succeeded();
        assertThat(file("m.model.evaluation.html")).doesNotExist();
        assertThat(Files.readString(file("m.model.html")))
                .contains(Model.load(file("m.model")).id());

        cli.write("m.model.evaluation.html", "my own notes");
        cli.run("regroup", "--model", file("m.model"), "--rename", "1=one", "--out", file("m.model"))
                .succeeded();
        assertThat(file("m.model.html")).doesNotExist();
        assertThat(file("m.model.evaluation.html")).hasContent("my own notes");
    }

    @Test
    void validationKeepsAGroupTogether() {
        SplittableRandom random = new SplittableRandom(1);
        List<Sample> rows = new ArrayList<>();
        for (int specimen = 0; specimen < 100; specimen++) {
            Pattern base = Pattern.random(81, random);
            for (int view = 0; view < 5; view++) {
                int flipped = view;
                rows.add(new Sample(
                        Pattern.generate(81, input -> input == flipped ? -base.get(input) : base.get(input)),
                        "class " + specimen % 4,
                        "specimen " + specimen));
            }
        }
        assertThat(validated(rows)).isLessThan(0.6);
        assertThat(validated(rows.stream()
                        .map(row -> new Sample(row.pattern(), row.label(), null))
                        .toList()))
                .isGreaterThan(0.95);
    }

    @Test
    void withOneGroupInEachClassStrangersStillGetNoLabel() {
        Path rows = csv(
                "rows.csv",
                new Dataset(TiltedDigits.generate(600, 1).samples().stream()
                        .map(row -> new Sample(row.pattern(), row.label(), row.label()))
                        .toList()));
        assertThat(train(rows, Digits.QUICK).succeeded().err()).contains("a second group");
        assertThat(Cli.number(
                        cli.evaluate(PHOTODIODES, file("m.model"), csv("random.csv", randomPatterns(100, 81, 9))),
                        "rejects"))
                .isGreaterThan(90);
        assertThat(cli.accuracy(PHOTODIODES, file("m.model"), Digits.test())).isGreaterThan(0.9);
    }

    private double validated(List<Sample> rows) {
        train(csv("rows.csv", new Dataset(rows)), "--exposures", 8, Digits.QUICK)
                .succeeded();
        return Model.load(file("m.model")).validation().accuracy();
    }

    @Test
    void confidenceMatchesHowOftenLabelsAreRightAndStrangersGetNone() {
        Dataset fresh = TiltedDigits.generate(2000, 5);
        List<Map<String, Object>> results = results(PHOTODIODES, trainDigits(PHOTODIODES, 2), csv("fresh.csv", fresh));
        assertThat(results.stream()
                        .mapToDouble(result -> Cli.number(result, "confidence"))
                        .average()
                        .orElseThrow())
                .isCloseTo(Digits.accuracy(results, fresh), within(0.05));
        assertThat(Cli.number(
                        cli.evaluate(
                                PHOTODIODES,
                                trainDigits(PHOTODIODES, 16),
                                csv("random.csv", randomPatterns(200, 81, 9))),
                        "rejects"))
                .isGreaterThan(190);
    }

    @Test
    void aFolderOfPicturesTrainsAndItsRuleIsRemembered() throws IOException {
        for (String part : List.of("train", "test")) {
            List<Sample> rows = TiltedDigits.generate(part.equals("train") ? 600 : 50, part.length())
                    .samples();
            for (int row = 0; row < rows.size(); row++) {
                BufferedImage picture = new BufferedImage(27, 27, BufferedImage.TYPE_INT_RGB);
                for (int pixel = 0; pixel < 27 * 27; pixel++) {
                    picture.setRGB(
                            pixel % 27,
                            pixel / 27,
                            rows.get(row).pattern().get(pixel / 81 * 9 + pixel % 27 / 3) > 0 ? 0x505050 : 0x101010);
                }
                ImageIO.write(
                        picture,
                        "png",
                        Files.createDirectories(file(part + "/" + rows.get(row).label()))
                                .resolve(row + ".png")
                                .toFile());
            }
        }
        train(file("train"), Digits.QUICK).succeeded();
        assertThat(cli.run("inspect", file("m.model")).succeeded().out()).contains("9×9 cells");
        assertThat(cli.accuracy(PHOTODIODES, file("m.model"), file("test"))).isGreaterThan(0.85);

        Path misfiled = Files.move(file("test/1"), file("test/one"));
        try (Stream<Path> pictures = Files.list(misfiled)) {
            assertThat(wrongRows(cli.evaluate(PHOTODIODES, file("m.model"), file("test"))))
                    .extracting(row -> row.get("name"))
                    .containsAll(pictures.map(picture -> "one/" + picture.getFileName())
                            .toList());
        }
    }

    @Test
    void tooLittleDataIsSaidToBeUnvalidated() {
        List<Sample> rows = Digits.TEST.samples();
        assertThat(train(csv("one.csv", new Dataset(rows.subList(0, 1))))
                        .succeeded()
                        .err())
                .contains("not validated");
        Dataset two = new Dataset(rows.subList(0, 2));
        assertThat(train(csv("two.csv", two)).succeeded().err()).contains("not validated");
        assertThat(Digits.accuracy(results(PHOTODIODES, file("m.model"), file("two.csv")), two))
                .isEqualTo(1);
    }

    private Cli.Outcome train(Path data, Object... more) {
        return cli.trainClassifier(PHOTODIODES, data, file("m.model"), List.of(more));
    }
}
