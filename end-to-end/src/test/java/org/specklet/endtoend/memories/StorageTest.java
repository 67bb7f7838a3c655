package org.specklet.endtoend.memories;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.specklet.cli.memories.WeightsFile;
import org.specklet.core.bench.Stage;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.formats.MediumFiles;
import org.specklet.formats.Npy;
import org.specklet.simulator.Speckle;
import org.specklet.simulator.digits.TiltedDigits;
import org.specklet.trainer.memories.OperatorStorage;

class StorageTest extends CliTestBase {
    private Path camera() {
        return cli.edited("camera", "256", "48");
    }

    private Path medium(int modes) {
        MediumFiles.write(file("medium.npy"), Speckle.gaussian(1, 81, modes, 1, 0.7));
        return file("medium.npy");
    }

    @Test
    void memoriesGiveTheirPatternsBackOnFourBitWeights() throws IOException {
        Dataset digits = new Dataset(Digits.TEST.samples().subList(0, 3));
        Map<String, Object> figures = cli.run(
                        "train",
                        "memory",
                        "--medium",
                        medium(4096),
                        "--data",
                        csv("p.csv", digits),
                        "--modes",
                        40,
                        "--out",
                        file("w.csv"),
                        "--json")
                .succeeded()
                .json()
                .get(0);
        assertThat(figures)
                .containsEntry("wrong_pixels", 0)
                .containsEntry("not_recognised", 0)
                .containsKeys("recognition_error", "compression_ratio");
        assertThat(Files.readAllLines(file("w.csv"))).hasSize(121).startsWith("memory,mode,weight,label");
        assertThat(WeightsFile.read(file("w.csv")).values())
                .allSatisfy(memory -> assertThat(Arrays.stream(memory.weights())
                                .map(weight -> 15 * weight)
                                .boxed())
                        .allMatch(level -> level >= 0 && level <= 15 && Math.abs(level - Math.rint(level)) < 1e-9));
        assertThat(cli.run("recall", "--medium", file("medium.npy"), "--weights", file("w.csv"))
                        .succeeded()
                        .out())
                .isEqualTo(Files.readString(file("p.csv")));
    }

    @Test
    void ourSearchBeatsThePapersWhichBeatsEqualWeights() {
        Path patterns = csv("p.csv", randomPatterns(4, 81, 1));
        Path medium = medium(4096);
        assertThat(Stream.of("annealing", "monte-carlo", "none")
                        .map(search -> Cli.number(
                                cli.run(
                                                "train",
                                                "memory",
                                                "--medium",
                                                medium,
                                                "--data",
                                                patterns,
                                                "--modes",
                                                12,
                                                "--search",
                                                search,
                                                "--out",
                                                file("w.csv"),
                                                "--json")
                                        .succeeded()
                                        .json()
                                        .get(0),
                                "wrong_pixels"))
                        .toList())
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void opticalSelectionNeedsNoCalibrationAndItsWeightsRunOnTheDevice() {
        Dataset patterns = randomPatterns(5, 81, 1);
        cli.run(
                        "train",
                        "memory",
                        "--config",
                        camera(),
                        "--data",
                        csv("p.csv", patterns),
                        "--modes",
                        20,
                        "--selection",
                        "optical",
                        "--search",
                        "none",
                        "--out",
                        file("w.csv"))
                .succeeded();
        cli.run("import", "--config", camera(), "--weights", file("w.csv"), "--out", file("m.model"))
                .succeeded();
        assertThat(Digits.accuracy(results(camera(), file("m.model"), file("p.csv")), patterns))
                .isEqualTo(1);
        assertThat(Digits.accuracy(
                        results(camera(), file("m.model"), file("p.csv"), Cli.set("simulator.decorrelation=0.5")),
                        patterns))
                .isEqualTo(1);
    }

    @Test
    void greedyModesStoreAnOperatorFarBetterThanRandomOnesAndRoundingCostsLittle() {
        double[] target = OperatorStorage.hebb(randomPatterns(1, 81, 1).patterns());
        Npy.writeFloats(file("t.npy"), new int[] {81, 81}, index -> target[index]);
        Path medium = medium(8192);
        List<Map<String, Object>> figures = Stream.of(
                        List.of(), List.of("--selection", "random", "--signed"), List.of("--selection", "random"))
                .map(way -> cli.run(
                                "train",
                                "operator",
                                "--medium",
                                medium,
                                "--target",
                                file("t.npy"),
                                "--modes",
                                300,
                                "--out",
                                file("w.csv"),
                                "--json",
                                way)
                        .succeeded()
                        .json()
                        .get(0))
                .toList();
        assertThat(figures.stream()
                        .map(each -> -Cli.number(each, "explained_share"))
                        .toList())
                .isSorted();
        assertThat(figures)
                .allSatisfy(
                        each -> assertThat(Cli.number(each, "explained_share") / Cli.number(each, "unrounded_share"))
                                .isGreaterThan(0.97));
        assertThat(Cli.number(figures.get(0), "storage_error")).isLessThanOrEqualTo(0.01);
        Npy.writeFloats(file("t.npy"), new int[] {81, 81}, index -> index);
        assertThat(cli.run(
                                "train",
                                "operator",
                                "--medium",
                                medium,
                                "--target",
                                file("t.npy"),
                                "--modes",
                                9,
                                "--out",
                                file("w.csv"))
                        .refusal())
                .contains("not symmetric");
    }

    @Test
    void classesAreRegroupedAndAMemoryAddedWithoutRetraining() throws IOException {
        Path config = camera();
        cli.run(
                        "train",
                        "deep-ses",
                        "--config",
                        config,
                        "--data",
                        csv("rows.csv", TiltedDigits.generate(400, 1)),
                        "--modes",
                        20,
                        "--rule",
                        "integrate",
                        "--out",
                        file("a.model"))
                .succeeded();
        Dataset stranger = randomPatterns(1, 81, 3);
        cli.run(
                        "extend",
                        "--config",
                        config,
                        "--model",
                        file("a.model"),
                        "--data",
                        csv("more.csv", stranger),
                        "--out",
                        file("b.model"))
                .succeeded();
        cli.run(
                        "regroup",
                        "--model",
                        file("b.model"),
                        "--rename",
                        "r0=new",
                        "--rename",
                        "1=7",
                        "--out",
                        file("c.model"))
                .succeeded();
        assertThat(results(config, file("c.model"), file("more.csv")).get(0)).containsEntry("label", "new");
        assertThat(results(config, file("c.model"), Digits.test()))
                .extracting(result -> result.get("label"))
                .contains("7")
                .doesNotContain("1");
        cli.run("convert", file("a.model"), file("a.csv")).succeeded();
        cli.run("convert", file("b.model"), file("b.csv")).succeeded();
        assertThat(Files.readString(file("b.csv"))).startsWith(Files.readString(file("a.csv")));
    }

    @Test
    void ridgeTrainsFromARecording() {
        Path config = cli.edited("camera", "256", "20");
        Path rows = csv("rows.csv", TiltedDigits.generate(400, 1));
        cli.run("record", "--config", config, "--inputs", rows, "--out", file("r.rec"))
                .succeeded();
        cli.run(
                        "train",
                        "ridge",
                        "--recording",
                        file("r.rec"),
                        "--data",
                        rows,
                        "--modes",
                        200,
                        "--out",
                        file("m.model"))
                .succeeded();
        assertThat(Digits.accuracy(results(config, file("m.model"), Digits.test()), Digits.TEST))
                .isGreaterThan(0.8);
    }

    @Test
    void aCamListsTheBestMatchesOfADamagedQuery() {
        Dataset stored = randomPatterns(200, 81, 1);
        cli.run(
                        "train",
                        "cam",
                        "--config",
                        camera(),
                        "--data",
                        csv("p.csv", stored),
                        "--modes",
                        40,
                        "--matches",
                        3,
                        "--out",
                        file("cam.model"))
                .succeeded();
        Dataset queries = damaged(stored, 50);
        List<Map<String, Object>> results = results(camera(), file("cam.model"), csv("q.csv", queries));
        assertThat(Digits.accuracy(results, queries)).isGreaterThan(0.95);
        assertThat((List<?>) results.get(0).get("matches")).hasSize(3);
    }

    /** The first rows, each with a tenth of its pixels flipped. */
    static Dataset damaged(Dataset stored, int count) {
        SplittableRandom random = new SplittableRandom(7);
        return new Dataset(stored.samples().stream()
                .limit(count)
                .map(row -> {
                    Set<Integer> flipped = random.ints(0, stored.inputs())
                            .distinct()
                            .limit(Math.round(stored.inputs() / 10.0))
                            .boxed()
                            .collect(Collectors.toSet());
                    return new Sample(
                            Pattern.generate(
                                    stored.inputs(),
                                    input -> (flipped.contains(input) ? -1 : 1)
                                            * row.pattern().get(input)),
                            row.label(),
                            null);
                })
                .toList());
    }

    @Test
    void anAnalogModelRunsOneExposureAMemoryFromExportedSelectorFramesAndHeals() {
        Path analog = Cli.example("analog");
        Dataset stored = randomPatterns(12, 81, 1);
        cli.run(
                        "train",
                        "cam",
                        "--config",
                        analog,
                        "--data",
                        csv("p.csv", stored),
                        "--modes",
                        40,
                        "--analog",
                        "--out",
                        file("cam.model"))
                .succeeded();
        assertThat(Model.load(file("cam.model")).plan().stages()).hasSize(12).allMatch(Stage::routed);
        Path queries = csv("q.csv", damaged(stored, 12));
        Path exported = cli.edited(
                "analog",
                "[selector]\ntype = \"dlpc900\"",
                "[selector]\nsize = [256, 256]\nframes = \"frames\"\ntype = \"exported\"");
        cli.run("frames", "--config", exported, "--model", file("cam.model"), "--out", file("frames"))
                .succeeded();
        assertThat(Digits.accuracy(results(exported, file("cam.model"), queries), stored))
                .isEqualTo(1);
        assertThat(Digits.accuracy(
                        results(analog, file("cam.model"), queries, Cli.set("simulator.decorrelation=0.5")), stored))
                .isEqualTo(1);
    }

    @Test
    void thePapersFiguresAreRedrawnBesideThePublishedPoints() throws IOException {
        cli.run("figures", "--quick", "--out", file("figures")).succeeded();
        for (String figure : List.of("2", "3", "4f")) {
            assertThat(Files.readString(file("figures/figure-" + figure + ".svg")))
                    .contains("published", "<circle");
        }
    }
}
