package org.specklet.endtoend.classifier;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Sample;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.endtoend.Figures;
import org.specklet.formats.PatternFiles;

/** What stopping when sure saves of 16 exposures, and what it costs, on another lab's digits. */
class StoppingDigitsTest extends CliTestBase {
    private static final int MEDIA = 10;
    private static final int TRAINING_ROWS = 3969;
    private static final int NOISE_ROWS = 1000;

    private record Scores(
            double right, double everyMask, double exposures, double rejected, double noiseRejected, double healed) {}

    private Scores onPublishedSplit(int seed) {
        return scores(seed, Cli.measured("zno/digits-train.csv"), Cli.measured("zno/digits-test.csv"));
    }

    private Scores onRandomSplit(int seed) {
        List<Sample> rows = SortingDigitsTest.shuffled(seed);
        return scores(
                seed,
                csv("train.csv", new Dataset(rows.subList(0, TRAINING_ROWS))),
                csv("test.csv", new Dataset(rows.subList(TRAINING_ROWS, rows.size()))));
    }

    private Scores scores(int seed, Path train, Path test) {
        List<String> medium = Cli.set("simulator.seed=" + seed);
        Path model = file("m.model");
        cli.trainClassifier(PHOTODIODES, train, model, medium, "--exposures", 16, "--no-report")
                .succeeded();
        Dataset rows = PatternFiles.read(test);
        Map<String, Object> digits = cli.evaluate(PHOTODIODES, model, test, medium);
        Path noise = csv("noise.csv", randomPatterns(NOISE_ROWS, 81, seed));
        return new Scores(
                Cli.number(digits, "accuracy"),
                cli.accuracy(PHOTODIODES, model, test, medium, Cli.set("classifier.stop_when_sure=false")),
                Cli.number(digits, "exposures"),
                Cli.number(digits, "rejects") / rows.size(),
                Cli.number(cli.evaluate(PHOTODIODES, model, noise, medium), "rejects") / NOISE_ROWS,
                Digits.accuracy(
                        results(PHOTODIODES, model, test, medium, Cli.set("simulator.decorrelation=0.5")), rows));
    }

    /** The aims hold for the mean of many media, below. One training on 531 test rows needs room for chance. */
    @Test
    @Tag("system")
    void oneMediumStopsEarlyTurnsStrangersAwayAndHealsFromDeepDrift() {
        Scores scores = onPublishedSplit(1);

        assertThat(scores.right).isGreaterThan(0.955).isGreaterThanOrEqualTo(scores.everyMask - 0.01);
        assertThat(scores.exposures).isLessThanOrEqualTo(5.3);
        assertThat(scores.rejected).isLessThanOrEqualTo(0.025);
        assertThat(scores.noiseRejected).isGreaterThanOrEqualTo(0.95);
        assertThat(scores.healed).isGreaterThan(scores.right - 0.02);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Published split", "Random splits"})
    @Tag("figures")
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void tenMediaReachTheAims(String split) {
        List<Scores> all = IntStream.rangeClosed(1, MEDIA)
                .mapToObj(seed -> split.startsWith("Published") ? onPublishedSplit(seed) : onRandomSplit(100 + seed))
                .toList();

        double right = mean(split + ": right", all, Scores::right);
        double everyMask = mean(split + ": right with every mask", all, Scores::everyMask);
        double exposures = mean(split + ": exposures", all, Scores::exposures);
        double rejected = mean(split + ": digits rejected", all, Scores::rejected);
        double noiseRejected = mean(split + ": noise rejected", all, Scores::noiseRejected);
        double healed = mean(split + ": healed from a decorrelation of 0.5", all, Scores::healed);
        assertThat(right).isGreaterThanOrEqualTo(everyMask - 0.005);
        assertThat(exposures).isLessThanOrEqualTo(5);
        assertThat(rejected).isLessThanOrEqualTo(0.015);
        assertThat(noiseRejected).isGreaterThanOrEqualTo(0.95);
        assertThat(healed).isGreaterThan(right - 0.02);
    }

    private static double mean(String name, List<Scores> all, ToDoubleFunction<Scores> score) {
        return Figures.report(name, all.stream().mapToDouble(score).average().orElseThrow());
    }
}
