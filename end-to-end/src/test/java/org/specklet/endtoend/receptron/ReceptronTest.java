package org.specklet.endtoend.receptron;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.core.pattern.Pattern;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.LiveDevice;

class ReceptronTest extends CliTestBase {
    private static final Path RECEPTRON = Cli.example("receptron");
    private static final String PARITY = "0110100110010110";

    private Cli.Outcome train(Path config, Object... function) {
        return cli.run("train", "receptron", "--config", config, "--out", file("f.model"), List.of(function));
    }

    private void assertRuns(Path config, String bits, Object... more) {
        List<Map<String, Object>> results = results(config, file("f.model"), csv("rows.csv", truthRows(bits)), more);
        assertThat(results.stream()
                        .map(result -> String.valueOf(result.get("label")))
                        .collect(joining()))
                .as("%s", results.get(0))
                .isEqualTo(bits);
    }

    @ParameterizedTest
    @ValueSource(strings = {PARITY, "0100110111000101", "0000000000000000", "1000000000000001", "1110101100110100"})
    void aTruthTableRunsWithNoWrongRowAndHeals(String bits) {
        train(RECEPTRON, "--truth-table", bits).succeeded();
        assertRuns(RECEPTRON, bits);
        assertRuns(RECEPTRON, bits, Cli.set("simulator.decorrelation=0.3"));
    }

    @Test
    void aFunctionOfFewerInputsTakesRowsOfItsOwnSize() {
        train(RECEPTRON, "--expression", "a ^ (b & !c)").succeeded();
        assertRuns(RECEPTRON, "00101101");
        assertRuns(RECEPTRON, "0000110011110011");
    }

    @Test
    void namedOutputsDriveTheirPinsAndAreRetrainedPeriodically() {
        train(RECEPTRON, "--expression", "sum = a ^ b ^ c ^ d", "--expression", "both = a & b")
                .succeeded();
        try (LiveDevice live = new LiveDevice(
                cli.config(RECEPTRON, "output.pin=5", "output.label=sum", "drift.retrain_period_s=1"),
                file("f.model"))) {
            assertThat(live.classify(Pattern.of(1, 1, 1, -1)).outputs()).isEqualTo(Map.of("sum", 1, "both", 1));
            assertThat(live.classify(Pattern.of(1, -1, -1, -1)).label()).isEqualTo("10");
            await().until(() -> live.device.health().heals() > 0);
            assertThat(live.world.board().pin(5).risingEdges()).isEqualTo(1);
            assertThat(live.classify(Pattern.of(1, 1, -1, -1)).label()).isEqualTo("01");
            assertThat(live.world.isPinHigh(5)).isFalse();
        }
    }

    @Test
    void withNoSafeMarginNoModelIsWritten() {
        Cli.Outcome outcome = train(
                RECEPTRON,
                "--truth-table",
                PARITY,
                "--set",
                "simulator.noise=0.3",
                "--set",
                "detector.adc.channels=[0]");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("No safe margin");
        assertThat(file("f.model")).doesNotExist();
    }

    @Test
    void hardwareComparatorsGiveLabelsOnlyAtTheVoltagesThatWerePrinted() throws IOException {
        int[] pins = {2, 3, 4, 5, 6, 12, 13, 14, 15, 16, 18, 19, 20, 21, 26, 7};
        Path config = cli.edited(
                "receptron",
                "[simulator]",
                IntStream.range(0, 16)
                                .mapToObj(i -> "[[detector.comparator]]\npin = " + pins[i] + "\nphotodiode = " + i / 2
                                        + "\ninverted = " + (i % 3 == 0) + "\n")
                                .collect(joining())
                        + "[simulator]");
        String instructions = train(config, "--truth-table", PARITY).succeeded().out();
        String volts = volts(instructions);
        Path rows = csv("rows.csv", truthRows(PARITY));
        assertThat(results(config, file("f.model"), rows))
                .allSatisfy(result -> assertThat(result).containsEntry("reason", "comparator_reference"));
        assertRuns(config, PARITY, Cli.set(volts));
        Path starved = cli.write(
                "starved.toml", Files.readString(config).replace("inverted =", "supply_volts = 2.01\ninverted ="));
        assertThat(results(starved, file("f.model"), rows, Cli.set(volts)))
                .allSatisfy(result -> assertThat(result).containsEntry("label", null));
        assertThat(train(starved, "--truth-table", PARITY).err()).contains("Power it from 5 V");
        List<Map<String, Object>> drifted =
                results(config, file("f.model"), rows, Cli.set(volts, "simulator.decorrelation=0.5"));
        assertThat(drifted).allSatisfy(result -> assertThat(result).containsEntry("label", null));
        assertRuns(
                config,
                PARITY,
                Cli.set(volts(instructions + drifted.get(15).get("detail")), "simulator.decorrelation=0.5"));
    }

    private static String volts(String instructions) {
        double[] volts = new double[16];
        java.util.regex.Pattern.compile("comparator (\\d+) \\(photodiode \\d+\\) to ([0-9.]+) V")
                .matcher(instructions)
                .results()
                .forEach(match -> volts[Integer.parseInt(match.group(1))] = Double.parseDouble(match.group(2)));
        return "simulator.comparator_volts=" + Arrays.toString(volts);
    }

    @Test
    void aCameraWithUnevenLightFindsThePapersFunction() {
        Path config = cli.edited("receptron-camera", "[1600, 1200]", "[400, 300]");
        train(config, "--truth-table", "0100110111000101").succeeded();
        assertRuns(config, "0100110111000101");
    }

    @Test
    void theAnalysisReportsThePapersMeasuresWithPlots() throws IOException {
        Map<String, Object> figures = cli.run("analyse", "--config", RECEPTRON, "--out", file("a.svg"), "--json")
                .succeeded()
                .json()
                .get(0);
        assertThat(figures)
                .containsEntry("functions_perceptron", 1882)
                .containsKeys("rms_i_d", "tensor_of_detector_7", "distance_from_binomial");
        assertThat(Cli.number(figures, "mean_mu")).isBetween(0.5, 1.0);
        assertThat(Files.readString(file("a.svg"))).contains("binomial", "perceptron", "Weight tensor");
    }
}
