package org.specklet.endtoend.classifier;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Sample;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Figures;
import org.specklet.formats.PatternFiles;

/** Good against bad, with another lab's digits as objects, and random splits of those digits as patterns. */
@Tag("figures")
class SortingDigitsTest extends CliTestBase {
    private static final Path OBJECTS = Cli.example("objects");
    private static final int SEEDS = 3;

    static List<Sample> shuffled(int seed) {
        List<Sample> rows = new ArrayList<>(
                PatternFiles.read(Cli.measured("zno/digits-train.csv")).samples());
        rows.addAll(PatternFiles.read(Cli.measured("zno/digits-test.csv")).samples());
        Collections.shuffle(rows, new Random(seed));
        return rows;
    }

    /** The rows of each of these digits from one place up to another, under a new label. */
    private static List<Sample> digits(int seed, String which, int from, int to, String label) {
        List<Sample> all = shuffled(seed);
        return which.chars()
                .mapToObj(Character::toString)
                .flatMap(digit -> all.stream()
                        .filter(row -> row.label().equals(digit))
                        .limit(to)
                        .skip(from))
                .map(row -> new Sample(row.pattern(), label, null))
                .toList();
    }

    private static List<String> medium(int seed) {
        return Cli.set("simulator.seed=" + seed);
    }

    private void recordAndTrain(int seed, Stream<Sample> rows, Object... more) {
        Path recording = file(System.nanoTime() + ".rec");
        cli.run(
                        "record",
                        "--config",
                        OBJECTS,
                        medium(seed),
                        "--inputs",
                        csv("train.csv", new Dataset(rows.toList())),
                        "--out",
                        recording)
                .succeeded();
        cli.run("train", "classifier", "--recording", recording, "--out", file("m.model"), "--no-report", List.of(more))
                .succeeded();
    }

    private double passedAsGood(int seed, List<Sample> rows) {
        return cli.accuracy(OBJECTS, file("m.model"), csv("test.csv", new Dataset(rows)), medium(seed));
    }

    @Test
    void twentyBadSpecimensAmong1200CatchMostBadParts() {
        double caught = 0;
        double lost = 0;
        for (int seed = 1; seed <= SEEDS; seed++) {
            recordAndTrain(
                    seed,
                    Stream.concat(
                            digits(seed, "3569", 0, 300, "good").stream(), digits(seed, "8", 0, 20, "bad").stream()));
            caught += Figures.report("Caught, one seed", 1 - passedAsGood(seed, digits(seed, "8", 20, 500, "good")))
                    / SEEDS;
            lost += Figures.report("Lost, one seed", 1 - passedAsGood(seed, digits(seed, "3569", 300, 500, "good")))
                    / SEEDS;
        }
        assertThat(Figures.report("Good parts lost", lost)).isLessThanOrEqualTo(0.05);
        assertThat(Figures.report("Bad parts caught", caught)).isGreaterThanOrEqualTo(0.75);
    }

    @Test
    void threesAloneTurnOtherDigitsAwayHoweverTheyAreGrouped() {
        double[] rejected = new double[2];
        double lost = 0;
        for (int seed = 1; seed <= SEEDS; seed++) {
            List<Sample> threes = digits(seed, "3", 0, 400, "good");
            List<Sample> others = digits(seed, "12456789", 0, 100, "good");
            recordAndTrain(seed, threes.stream(), "--reject-rate", 0.05);
            rejected[0] += (1 - passedAsGood(seed, others)) / SEEDS;
            lost += (1 - passedAsGood(seed, digits(seed, "3", 400, 500, "good"))) / SEEDS;
            recordAndTrain(
                    seed,
                    IntStream.range(0, threes.size())
                            .mapToObj(row -> new Sample(threes.get(row).pattern(), "good", "group " + row % 2)),
                    "--reject-rate",
                    0.05);
            rejected[1] += (1 - passedAsGood(seed, others)) / SEEDS;
        }
        Figures.report("Threes lost", lost);
        assertThat(Figures.report("Other digits rejected", rejected[0])).isGreaterThanOrEqualTo(0.88);
        assertThat(Figures.report("The same with two interleaved groups", rejected[1]))
                .isGreaterThan(rejected[0] - 0.05);
    }

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void fourExposuresReachTheirTargetOverFiveRandomSplits() {
        double mean = 0;
        for (int split = 1; split <= 5; split++) {
            List<Sample> rows = shuffled(split);
            cli.trainClassifier(
                            PHOTODIODES,
                            csv("train.csv", new Dataset(rows.subList(0, 3969))),
                            file("m.model"),
                            "--exposures",
                            4,
                            "--no-report")
                    .succeeded();
            mean += Figures.report(
                            "One split",
                            cli.accuracy(
                                    PHOTODIODES,
                                    file("m.model"),
                                    csv("test.csv", new Dataset(rows.subList(3969, 4500)))))
                    / 5;
        }
        assertThat(Figures.report("4 exposures, five random splits", mean)).isGreaterThanOrEqualTo(0.917);
    }
}
