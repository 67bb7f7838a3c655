package org.specklet.endtoend.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.station.demo.EmbeddedBroker;

class CheckTest extends CliTestBase {
    @ParameterizedTest
    @ValueSource(strings = {"lcd", "photodiodes", "receptron", "objects", "dmd", "analog"})
    void aShippedBenchPasses(String bench) {
        assertThat(cli.run("check", "--config", Cli.example(bench)).succeeded().out())
                .contains("dark level", "noise", "contrast", "in step", "cycles of 8 exposures")
                .doesNotContain("WARN", "FAIL");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "simulator.fault.kind=adc-unplugged | FAIL  chip | DOUT",
                "simulator.fault.kind=beam-blocked | FAIL  light | blocks the beam",
                "simulator.fault.kind=saturation | FAIL  dark level | Shield",
                "simulator.fault.kind=mask-lag | one mask behind | trigger",
                "simulator.fault.kind=trigger-lost | does not follow | wires",
                "simulator.fault.kind=interlock-open | FAIL  bench | specklet clear",
                "simulator.mean_level=0.5 | FAIL  light | Lower",
                "simulator.noise=0.08 | WARN  noise | oversampling",
                "simulator.grains=9 | WARN  contrast | pinholes",
                "simulator.response_us=900 | FAIL  settling | Set modulator.settle_us",
                "simulator.dead_channels=[3] | dead: 3 | photodiodes",
                "simulator.duplicate_channels=[5] | duplicates: 4 and 5 | apart",
                "simulator.dead_inputs=[7,40] | dead: 7, 40 | widen"
            })
    void eachFlawIsFoundWithItsCure(String setting, String finding, String cure) {
        Cli.Outcome outcome = cli.run("check", "--config", PHOTODIODES, Cli.set(setting));
        assertThat(outcome.out()).containsSubsequence(finding, cure);
        assertThat(outcome.status()).isEqualTo(outcome.out().contains("FAIL") ? 1 : 0);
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
    void deliveryIsProvedOrItsFailureExplained() {
        List<String> settings;
        try (EmbeddedBroker broker = EmbeddedBroker.start()) {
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
