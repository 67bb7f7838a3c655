package org.specklet.endtoend.drift;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.specklet.core.model.Model;
import org.specklet.core.model.Recipe;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.simulator.digits.TiltedDigits;

/** Light or models that look sound and are not, and one that looks unsound and is. */
class UntrustedLightTest extends CliTestBase {
    private static final Path OBJECTS = Cli.example("objects");
    private static final Dataset ROWS = TiltedDigits.generate(300, 4);

    private static long count(List<Map<String, Object>> results, String reason) {
        return results.stream()
                .filter(result -> reason.equals(result.get("reason")))
                .count();
    }

    private static long wrong(List<Map<String, Object>> results) {
        return results.stream().filter(result -> result.get("label") != null).count()
                - Math.round(Digits.accuracy(results, ROWS) * ROWS.size());
    }

    private Cli.Outcome run(Path config, Path model, Object... more) {
        return cli.run(
                "run",
                "--config",
                config,
                "--model",
                model,
                "--inputs",
                csv("rows.csv", ROWS),
                "--print",
                List.of(more));
    }

    @Test
    void withNoSensorLabelsEndWhenTheProbesStopMatching() {
        Path timed = cli.edited("objects", "trigger_pin = 24", "period_ms = 500");
        Cli.Outcome run = run(timed, trainDigits(timed, 8), Cli.set("simulator.drift_minutes=0.5"))
                .succeeded();

        assertThat(run.json().subList(60, ROWS.size()))
                .allSatisfy(result -> assertThat(result).containsEntry("reason", "drift"));
        assertThat(wrong(run.json())).isLessThan(8);
        assertThat(run.err()).contains("Alarm:", "no sensor");
    }

    @Test
    void noiseIsNotDrift() {
        List<String> noisy = Cli.set("simulator.noise=0.3");
        Path model = trainDigits(PHOTODIODES, 16, noisy);
        List<Map<String, Object>> results =
                run(PHOTODIODES, model, noisy).succeeded().json();

        assertThat(Digits.accuracy(results, ROWS)).isGreaterThan(0.88);
        assertThat(results)
                .extracting(result -> result.get("model"))
                .containsOnly(Model.load(model).id());
    }

    @Test
    void aStoredModelWithMirroredPatternsHealsClaimsNoTrialAndIsWithheld() {
        Model sound = Model.load(trainDigits(OBJECTS, 8));
        Dataset mirrored = new Dataset(sound.recipe().data().samples().stream()
                .map(row -> new Sample(
                        Pattern.generate(81, cell -> row.pattern().get(cell / 9 * 9 + 8 - cell % 9)),
                        row.label(),
                        null))
                .toList());
        Recipe recipe = new Recipe(sound.recipe().method(), sound.recipe().settings(), mirrored);
        new Model(sound.bench(), sound.plan(), sound.network(), recipe, sound.probes(), sound.validation())
                .save(file("mirrored.model"));

        Cli.Outcome run = run(OBJECTS, file("mirrored.model"), Cli.set("simulator.decorrelation=0.3"))
                .succeeded();

        assertThat(run.err())
                .contains("no trial", "Alarm: The model does not fit")
                .doesNotContain("has passed");
        assertThat(count(run.json(), "model_misfit")).isGreaterThan(240);
        assertThat(wrong(run.json())).isLessThan(15);
    }

    @Test
    void aBenchThatHasBecomeSlowToSettleRaisesAnAlarmThatSaysSo() {
        Cli.Outcome run = run(PHOTODIODES, Digits.model(), Cli.set("simulator.response_us=150"))
                .succeeded();

        assertThat(run.err()).containsPattern("Alarm: .*modulator.settle_us");
    }

    @Test
    void aRefusedRecalibrationIsReportedAndFailsTheRun() {
        Cli.Outcome run = cli.run(
                "run",
                "--config",
                PHOTODIODES,
                "--model",
                Digits.model(),
                "--inputs",
                Digits.test(),
                "--count",
                10,
                "--recalibrate",
                Cli.set("simulator.fault.kind=beam-blocked"));

        assertThat(run.err()).containsPattern("--recalibrate: .*No light");
        assertThat(run.status()).isEqualTo(1);
    }
}
