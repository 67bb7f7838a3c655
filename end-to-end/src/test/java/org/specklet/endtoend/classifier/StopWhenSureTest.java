package org.specklet.endtoend.classifier;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;

class StopWhenSureTest extends CliTestBase {
    private static final List<String> FIXED_TIME = Cli.set("classifier.stop_when_sure=false");

    private Cli.Outcome record(Object... more) {
        return cli.run(
                        "run",
                        "--config",
                        PHOTODIODES,
                        "--model",
                        Digits.model(),
                        "--inputs",
                        Digits.test(),
                        "--print",
                        "--record",
                        file("run.rec"),
                        List.of(more))
                .succeeded();
    }

    private String replay(Object... more) {
        return cli.run("replay", "--recording", file("run.rec"), List.of(more))
                .succeeded()
                .out();
    }

    private static double meanExposures(List<Map<String, Object>> results) {
        return results.stream()
                .mapToDouble(result -> Cli.number(result, "exposures"))
                .average()
                .orElseThrow();
    }

    private static long millis(List<Map<String, Object>> results) {
        IntFunction<Instant> time =
                row -> Instant.parse((String) results.get(row).get("time"));
        return Duration.between(time.apply(0), time.apply(results.size() - 1)).toMillis();
    }

    @Test
    void theBenchShowsFewerMasksUnlessAFixedTimeIsAskedForAndBothReplayToTheLetter() {
        Cli.Outcome fixed = record(FIXED_TIME);
        assertThat(fixed.json()).allSatisfy(result -> assertThat(result).containsEntry("exposures", 8));
        assertThat(replay()).isEqualTo(fixed.out());

        Cli.Outcome early = record();
        assertThat(meanExposures(early.json())).isLessThan(4);
        assertThat(millis(early.json())).isLessThan(millis(fixed.json()) * 2 / 3);
        assertThat(Digits.accuracy(early.json(), Digits.TEST))
                .isGreaterThanOrEqualTo(Digits.accuracy(fixed.json(), Digits.TEST) - 0.02);
        assertThat(replay()).isEqualTo(early.out());
        assertThat(replay("--model", Digits.model())).isEqualTo(early.out());
    }

    @Test
    void shortCyclesAreScoredAsTheyRanButNotTrainedOn() {
        List<Map<String, Object>> results = record().json();
        Map<String, Object> scored = cli.run(
                        "evaluate", "--recording", file("run.rec"), "--model", Digits.model(), "--json", "--no-report")
                .succeeded()
                .json()
                .get(0);
        assertThat(Cli.number(scored, "accuracy")).isEqualTo(Digits.accuracy(results, Digits.TEST));
        assertThat(Cli.number(scored, "exposures")).isEqualTo(meanExposures(results));
        assertThat(cli.run("train", "classifier", "--recording", file("run.rec"), "--out", file("m.model"))
                        .refusal())
                .contains("stop_when_sure=false");
    }

    @Test
    void randomPatternsReadOnAndGetNoLabel() {
        List<Map<String, Object>> results =
                results(PHOTODIODES, Digits.model(), csv("random.csv", randomPatterns(200, 81, 9)));
        assertThat(results)
                .filteredOn(result -> result.get("label") == null)
                .hasSizeGreaterThan(180)
                .allSatisfy(result -> assertThat(result).containsEntry("exposures", 8));
    }
}
