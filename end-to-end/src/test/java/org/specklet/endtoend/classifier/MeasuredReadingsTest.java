package org.specklet.endtoend.classifier;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.specklet.core.model.Model;
import org.specklet.core.model.Validation;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Figures;

/** The readout's figures on readings from another lab's optics. benchmarks/peers/readouts.py gives scikit-learn's. */
@Tag("figures")
class MeasuredReadingsTest extends CliTestBase {
    private Path recording(String name, List<String> lines) {
        Path recording = file(name + ".rec");
        cli.run(
                        "convert",
                        cli.write(name + "-table.csv", String.join("\n", lines)),
                        recording,
                        "--full-scale",
                        2_000_000)
                .succeeded();
        return recording;
    }

    private static List<String> lines(String name) throws IOException {
        return Files.readAllLines(Cli.measured("readings/" + name + ".csv"));
    }

    private Model train(Path recording, Object... more) {
        cli.run("train", "classifier", "--recording", recording, "--out", file("m.model"), "--no-report", List.of(more))
                .succeeded();
        return Model.load(file("m.model"));
    }

    private Map<String, Object> evaluate(Path recording) {
        return cli.run("evaluate", "--recording", recording, "--model", file("m.model"), "--json", "--no-report")
                .succeeded()
                .json()
                .get(0);
    }

    @ParameterizedTest
    @CsvSource({"sketches-4, 0.75", "cells-4, 0.92", "cells-36, 0.96"})
    void theTargetLiesWithinTheTestScoresInterval(String set, double target) throws IOException {
        Model model = train(recording("train", lines(set + "-train")));
        Figures.report(set + ", cross-validated", model.validation().accuracy());
        Map<String, Object> scored = evaluate(recording("test", lines(set + "-test")));
        Figures.report(set, Cli.number(scored, "accuracy"));
        Figures.report(set + ", rejected", Cli.number(scored, "rejects") / Cli.number(scored, "rows"));
        assertThat(((Number) ((List<?>) scored.get("interval")).get(1)).doubleValue())
                .isGreaterThan(target);
    }

    @ParameterizedTest
    @CsvSource({"0.01, 0.35", "0.05, 0.55"})
    void aClassThatWasNeverSeenIsOftenTurnedAway(double rate, double least) throws IOException {
        List<String> rows = lines("cells-4-train");
        double unseen = 0;
        double known = 0;
        for (int left = 0; left < 5; left++) {
            String start = left + ",";
            Validation validation = train(
                            recording(
                                    "known" + left,
                                    rows.stream()
                                            .filter(row -> !row.startsWith(start))
                                            .toList()),
                            "--reject-rate",
                            rate)
                    .validation();
            Map<String, Object> scored = evaluate(recording(
                    "unseen" + left,
                    rows.stream()
                            .filter(row -> row.startsWith(start) || row.startsWith("label"))
                            .toList()));
            unseen += Figures.report(
                            "Class " + left + " rejected", Cli.number(scored, "rejects") / Cli.number(scored, "rows"))
                    / 5;
            known += (double) validation.rejected() / validation.rows() / 5;
        }
        assertThat(Figures.report("Known rows rejected at a rate of " + rate, known))
                .isLessThanOrEqualTo(rate);
        assertThat(Figures.report("Unseen classes rejected at a rate of " + rate, unseen))
                .isGreaterThan(least);
    }
}
