package org.specklet.endtoend.memories;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.specklet.core.medium.Medium;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.endtoend.Figures;
import org.specklet.formats.MediumFiles;
import org.specklet.formats.PatternFiles;

/** The targets of emergent storage, at their full size. */
@Tag("system")
class StorageTargetsTest extends CliTestBase {
    private static final Path CAMERA = Cli.example("camera");

    private int wrongPixels(String name, int modes) {
        Path wanted = Cli.measured("zno/storage/" + name + ".csv");
        Path medium = Cli.measured("zno/storage/" + name + ".npy");
        cli.run("train", "memory", "--medium", medium, "--data", wanted, "--modes", modes, "--out", file("w.csv"))
                .succeeded();
        Pattern recalled = PatternFiles.read(cli.write(
                        "r.csv",
                        cli.run("recall", "--medium", medium, "--weights", file("w.csv"))
                                .succeeded()
                                .out()))
                .patterns()
                .get(0);
        Pattern stored = PatternFiles.read(wanted).patterns().get(0);
        int differing = (int) IntStream.range(0, 81)
                .filter(pixel -> recalled.get(pixel) != stored.get(pixel))
                .count();
        return Math.min(differing, 81 - differing);
    }

    @ParameterizedTest
    @CsvSource({"12, 18 27 83 243 309, 15", "40, 54 116 163 177, 0"})
    void theAuthorsOwnModesStoreTheirPatternsBetter(int modes, String patterns, int target) {
        int wrong = Stream.of(patterns.split(" ", -1))
                .mapToInt(number -> wrongPixels("m" + modes + "-" + number, modes))
                .sum();
        assertThat(Figures.report("Wrong pixels at M = " + modes, wrong)).isLessThanOrEqualTo(target);
    }

    @Test
    void theAuthorsMatlabFileHoldsTheSameModes() {
        Medium saved = MediumFiles.read(Cli.measured("zno/storage/m12-18.mat") + ":V_nm_Store_Eigen");
        Medium converted =
                MediumFiles.read(Cli.measured("zno/storage/m12-18.npy").toString());
        for (int mode = 0; mode < 12; mode++) {
            assertThat(saved.couplings(mode)).containsExactly(converted.couplings(mode), within(1e-3f));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "deep-ses, 40, best, 1, 0.97",
        "deep-ses, 12, best, 1, 0.95",
        "deep-ses, 40, integrate, 3, 0.9",
        "ridge, 1600, , 1, 0.8"
    })
    @Tag("figures")
    void aCameraClassifiesTheDigits(String method, int modes, String rule, int seeds, double target) {
        String name = method + ", M = " + modes + (rule == null ? "" : ", " + rule);
        double sum = 0;
        for (int seed = 1; seed <= seeds; seed++) {
            List<String> medium = Cli.set("simulator.seed=" + seed);
            long start = System.nanoTime();
            cli.run(
                            "train",
                            method,
                            "--config",
                            CAMERA,
                            medium,
                            "--data",
                            Cli.measured("zno/digits-train.csv"),
                            "--modes",
                            modes,
                            "--out",
                            file("m.model"),
                            rule == null ? List.of() : List.of("--rule", rule))
                    .succeeded();
            Figures.report(name + ": seconds to train", (System.nanoTime() - start) / 1e9);
            sum += Figures.report(
                    name + ", seed " + seed,
                    cli.accuracy(CAMERA, file("m.model"), Cli.measured("zno/digits-test.csv"), medium));
        }
        assertThat(Figures.report(name, sum / seeds)).isGreaterThanOrEqualTo(target);
    }

    @Test
    @Tag("figures")
    void greedyModesStoreHebbsOperator() {
        cli.run("calibrate", "--config", CAMERA, "--out", file("medium.npy")).succeeded();
        List<List<Map<String, Object>>> ways = Stream.of("greedy", "random")
                .map(way -> IntStream.range(0, 10)
                        .mapToObj(seed -> cli.run(
                                        "train",
                                        "operator",
                                        "--medium",
                                        file("medium.npy"),
                                        "--hebb",
                                        csv("p.csv", randomPatterns(1, 81, seed)),
                                        "--modes",
                                        300,
                                        "--selection",
                                        way,
                                        "--out",
                                        file("w.csv"),
                                        "--json")
                                .succeeded()
                                .json()
                                .get(0))
                        .toList())
                .toList();
        assertThat(Figures.report(
                        "SHS storage error",
                        ways.get(0).stream()
                                .mapToDouble(each -> Cli.number(each, "storage_error"))
                                .average()
                                .orElseThrow()))
                .isLessThanOrEqualTo(0.01);
        assertThat(Figures.report(
                        "SHS: least share of the unrounded optimum",
                        ways.stream()
                                .flatMap(List::stream)
                                .mapToDouble(each ->
                                        Cli.number(each, "explained_share") / Cli.number(each, "unrounded_share"))
                                .min()
                                .orElseThrow()))
                .isGreaterThanOrEqualTo(0.97);
    }

    @Test
    @Tag("figures")
    void aCamOfFourThousandMemoriesNamesTheRightOne() {
        List<String> wide = Cli.set("modulator.inputs=256");
        Dataset stored = randomPatterns(4096, 256, 1);
        cli.run(
                        "train",
                        "cam",
                        "--config",
                        CAMERA,
                        wide,
                        "--data",
                        csv("p.csv", stored),
                        "--modes",
                        120,
                        "--out",
                        file("cam.model"))
                .succeeded();
        Dataset queries = StorageTest.damaged(stored, 1000);
        assertThat(Figures.report(
                        "CAM: right memory first",
                        Digits.accuracy(results(CAMERA, file("cam.model"), csv("q.csv", queries), wide), queries)))
                .isGreaterThanOrEqualTo(0.99);
    }
}
