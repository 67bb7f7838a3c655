package org.specklet.endtoend.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Mosquitto;

class CheckTest extends CliTestBase {
    private static final Path LCD = Cli.example("lcd");

    @ParameterizedTest
    @ValueSource(strings = {"lcd", "photodiodes", "receptron", "objects", "dmd", "analog"})
    void aShippedBenchPasses(String bench) {
        assertThat(cli.run("check", "--config", Cli.example(bench)).succeeded().out())
                .contains(
                        "dark level",
                        "noise",
                        "contrast",
                        "in step",
                        bench.equals("analog") ? "cycles of 1 exposure " : "cycles of 16 exposures")
                .doesNotContain("WARN", "FAIL");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "simulator.fault.kind=adc-unplugged | FAIL  chip | DOUT | 1",
                "simulator.fault.kind=beam-blocked | FAIL  light | blocks the beam | 1",
                "simulator.fault.kind=saturation | FAIL  dark level | Shield | 1",
                "simulator.fault.kind=mask-lag | one mask behind | trigger | 1",
                "simulator.fault.kind=trigger-lost | does not follow | wires | 1",
                "simulator.fault.kind=interlock-open | FAIL  bench | specklet clear | 1",
                "simulator.mean_level=0.5 | FAIL  light | Lower | 1",
                "simulator.noise=0.08 | WARN  noise | oversampling | 0",
                "simulator.grains=9 | WARN  contrast | pinholes | 0",
                "simulator.response_us=900 | FAIL  settling | Set modulator.settle_us | 1",
                "simulator.dead_channels=[3] | dead: 3 | photodiodes | 1",
                "simulator.duplicate_channels=[5] | duplicates: 4 and 5 | apart | 1",
                "simulator.dead_inputs=[7,40] | dead: 7, 40 | widen | 0"
            })
    void eachFlawIsFoundWithItsCure(String setting, String finding, String cure, int status) {
        Cli.Outcome outcome = cli.run("check", "--config", PHOTODIODES, Cli.set(setting));
        assertThat(outcome.out()).containsSubsequence(finding, cure);
        assertThat(outcome.status()).isEqualTo(status);
    }

    @Test
    void aPanelThatIsReadTooSoonFailsAndTheAdvisedWaitPasses() {
        Cli.Outcome hasty = cli.run("check", "--config", LCD, Cli.set("modulator.settle_us=20000"));
        String advice = hasty.out().replaceFirst("(?s).*Set modulator.settle_us = (\\d+).*", "$1");

        assertThat(hasty.status()).isEqualTo(1);
        assertThat(Integer.parseInt(advice)).isBetween(60_000, 90_000);
        assertThat(cli.run("check", "--config", LCD, Cli.set("modulator.settle_us=" + advice))
                        .succeeded()
                        .out())
                .doesNotContain("WARN");
    }

    /** An exposure is 70 ms of settling, 5.5 ms of pixels and a scan. Half a cell is 0.72 mm. */
    @ParameterizedTest
    @CsvSource({"16, 0.595 mm/s, 45 objects", "4, 2.38 mm/s, 150 objects"})
    void theFastestBeltFollowsFromTheExposures(int exposures, String speed, String pace) {
        assertThat(cli.run("check", "--config", LCD, "--exposures", exposures)
                        .succeeded()
                        .out())
                .containsSubsequence("cycles of " + exposures + " exposures", "belt", speed, pace);
    }

    @Test
    void theConfigsModelGivesTheExposuresOnceItExists() {
        List<String> named = Cli.set("device.model=" + file("digits.model"));
        assertThat(cli.run("check", "--config", PHOTODIODES, named).succeeded().out())
                .contains("cycles of 16 exposures");

        trainDigits(PHOTODIODES, 5);

        assertThat(cli.run("check", "--config", PHOTODIODES, named).succeeded().out())
                .contains("cycles of 5 exposures");
        Cli.Outcome misfit = cli.run("check", "--config", LCD, named);
        assertThat(misfit.out()).containsSubsequence("FAIL  model", "81 inputs", "cycles of 16 exposures");
        assertThat(misfit.status()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "object.dwell_ms=900 | FAIL  belt | 1",
                "object.period_ms=900 | WARN  belt | 0",
                "output.delay_ms=900 | FAIL  gate | 1",
                "output.delay_ms=1400 | OK    gate | 0"
            })
    void timesThatTheBenchCannotKeepAreFound(String setting, String finding, int status) {
        Cli.Outcome outcome = cli.run("check", "--config", LCD, Cli.set("output.pin=25", "output.label=bad", setting));
        assertThat(outcome.out()).contains(finding);
        assertThat(outcome.status()).isEqualTo(status);
    }

    @Test
    void aVideoDmdMustHoldItsMirrors() {
        Path video = cli.edited(
                "dmd", "\"dlpc900\"", "\"video\"", "[1920, 1080]", "[48, 48]", "cell_mirrors = 16", "cell_mirrors = 4");
        assertThat(cli.run("check", "--config", video).succeeded().out()).contains("OK    mirrors");

        Cli.Outcome chopped = cli.run("check", "--config", video, Cli.set("simulator.fault.kind=mirrors-chopped"));
        assertThat(chopped.out()).containsSubsequence("FAIL  mirrors", "video-pattern mode", "full range");
        assertThat(chopped.status()).isEqualTo(1);
    }

    @Test
    void mainsFlickerIsFound() {
        assertThat(cli.run(
                                "check",
                                "--config",
                                PHOTODIODES,
                                Cli.set("simulator.ambient_level=0.02", "simulator.flicker=0.3"))
                        .out())
                .containsPattern("WARN  flicker .* at 100 Hz");
    }

    @Test
    void liveBarsMove() {
        List<String> bars = cli.run("check", "--config", PHOTODIODES, "--live", "--count", 2)
                .succeeded()
                .out()
                .lines()
                .filter(line -> line.contains("|#"))
                .toList();
        assertThat(bars).hasSize(16);
        assertThat(bars.subList(0, 8)).isNotEqualTo(bars.subList(8, 16));
    }

    @Test
    @Tag("system")
    void deliveryIsProvedOrItsFailureExplained() throws IOException {
        List<String> settings;
        try (Mosquitto broker = new Mosquitto(folder)) {
            settings = Cli.set("mqtt.broker=" + broker.uri());
            assertThat(cli.run("check", "--config", PHOTODIODES, settings)
                            .succeeded()
                            .out())
                    .contains("passed back a message");
        }
        assertThat(cli.run("check", "--config", PHOTODIODES, settings).out())
                .containsSubsequence("FAIL  broker", "out of reach");
    }
}
