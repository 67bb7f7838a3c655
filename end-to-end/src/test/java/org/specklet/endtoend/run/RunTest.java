package org.specklet.endtoend.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.specklet.app.rig.Rig;
import org.specklet.cli.common.Benches;
import org.specklet.core.model.Model;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.simulator.digits.TiltedDigits;

class RunTest extends CliTestBase {
    @Test
    void eachInputGetsOneResultInOrder() {
        List<Map<String, Object>> results = results(PHOTODIODES, Digits.model(), Digits.test());
        assertThat(Digits.accuracy(results, Digits.TEST)).isGreaterThan(0.9);
        assertThat(results)
                .extracting(result -> result.get("seq"))
                .isEqualTo(IntStream.rangeClosed(1, 100).boxed().toList());
        assertThat(results.get(0))
                .containsEntry("device", "photodiodes")
                .containsEntry("simulated", true)
                .containsEntry("model", Model.load(Digits.model()).id())
                .containsKeys("label", "confidence");
        assertThat((String) results.get(0).get("time")).matches("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d{3}Z");
    }

    @Test
    void seqGoesOnAfterARestart() throws IOException {
        assertThat(results(PHOTODIODES, Digits.model(), Digits.test(), "--count", 3))
                .hasSize(3);
        List<Map<String, Object>> later = cli.runWithInput(
                        Files.readString(Digits.test()),
                        "run",
                        "--config",
                        PHOTODIODES,
                        "--model",
                        Digits.model(),
                        "--inputs",
                        "-",
                        "--print")
                .succeeded()
                .json();
        assertThat(later).hasSize(100);
        assertThat(later.get(0)).containsEntry("seq", 4);
    }

    @Test
    void aReplayRepeatsARunToTheLetterThroughAHealing() {
        String printed = cli.run(
                        "run",
                        "--config",
                        PHOTODIODES,
                        Cli.set("simulator.drift_minutes=0.5", "drift.probe_period_s=0.5"),
                        "--model",
                        Digits.model(),
                        "--inputs",
                        csv("rows.csv", TiltedDigits.generate(12_000, 5)),
                        "--print",
                        "--record",
                        file("run.rec"))
                .succeeded()
                .out();
        Cli.Outcome replayed = cli.run("replay", "--recording", file("run.rec")).succeeded();
        assertThat(replayed.out()).isEqualTo(printed);
        assertThat(replayed.json().stream().map(result -> result.get("model")).distinct())
                .hasSizeGreaterThan(1);
    }

    @Test
    void theAuditRingReplaysAResultByItsSeqAndStaysInItsBounds() throws IOException {
        Path many = csv("many.csv", TiltedDigits.generate(12_000, 3));
        List<String> printed = cli.run(
                        "run",
                        "--config",
                        PHOTODIODES,
                        Cli.set("audit.max_mb=3"),
                        "--model",
                        Digits.model(),
                        "--inputs",
                        many,
                        "--print")
                .succeeded()
                .out()
                .lines()
                .toList();
        assertThat(cli.run("replay", "--config", PHOTODIODES, "--seq", 11_941)
                        .succeeded()
                        .out()
                        .strip())
                .isEqualTo(printed.get(11_940));
        assertThat(cli.run("replay", "--config", PHOTODIODES, "--seq", 1).refusal())
                .contains("older than what is kept");
        assertThat(Cli.number(
                        cli.run("inspect", file("state"), "--json")
                                .succeeded()
                                .json()
                                .get(0),
                        "audit_bytes"))
                .isBetween(1e6, 3.2e6);
    }

    @Test
    void aModelThatDoesNotFitIsRefusedWithTheReason() {
        assertThat(cli.run("run", "--config", Cli.example("receptron"), "--model", Digits.model())
                        .refusal())
                .contains("81 inputs and the bench has 4", "on/off");
        assertThat(cli.run(
                                "run",
                                "--config",
                                PHOTODIODES,
                                Cli.set("detector.gains=[2,1,1,1,1,1,1,1]"),
                                "--model",
                                Digits.model())
                        .refusal())
                .contains("detector.gains");
    }

    @Test
    void badFilesAreRefusedBeforeAnyResult() throws IOException {
        Files.write(file("half.model"), Arrays.copyOf(Files.readAllBytes(Digits.model()), 20_000));
        assertThat(cli.run("run", "--config", PHOTODIODES, "--model", file("half.model"))
                        .refusal())
                .contains("half.model", "damaged");
        Path inputs = cli.write("inputs.csv", Files.readString(Digits.test()) + "7,1,2\n");
        Cli.Outcome outcome =
                cli.run("run", "--config", PHOTODIODES, "--model", Digits.model(), "--inputs", inputs, "--print");
        assertThat(outcome.refusal()).contains("inputs.csv, line 102");
        assertThat(outcome.out()).isEmpty();
    }

    @Test
    void anOutputNeverReplacesAFileOfAnotherKind() {
        Path rows = csv("rows.csv", Digits.TEST);
        assertThat(cli.trainClassifier(PHOTODIODES, rows, rows).refusal()).contains("holds no model");
        assertThat(cli.run(
                                "evaluate",
                                "--config",
                                PHOTODIODES,
                                "--model",
                                Digits.model(),
                                "--data",
                                rows,
                                "--report",
                                rows)
                        .refusal())
                .contains("holds no report");
        assertThat(cli.run(
                                "run",
                                "--config",
                                PHOTODIODES,
                                "--model",
                                Digits.model(),
                                "--inputs",
                                rows,
                                "--record",
                                rows)
                        .refusal())
                .contains("holds no recording");
        assertThat(rows).hasSameTextualContentAs(Digits.test());
    }

    @Test
    void oneProcessHoldsABench() {
        try (Rig held = Benches.open(cli.config(PHOTODIODES))) {
            Cli.Outcome second = cli.run("check", "--config", PHOTODIODES);
            assertThat(second.status()).isEqualTo(1);
            assertThat(second.err()).contains("another specklet process");
        }
    }

    @Test
    void theDemosSubscriberReceivesEveryResult() {
        Cli.Outcome demo = cli.run("demo", "--count", 10).succeeded();
        assertThat(demo.out().lines().filter(line -> line.startsWith("specklet/demo/result {")))
                .hasSize(10);
        assertThat(demo.out()).contains("specklet/demo/status online");
    }
}
