package org.specklet.endtoend.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.specklet.app.config.BenchKeys;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.config.MqttKeys;
import org.specklet.app.config.Section;
import org.specklet.app.config.ValueType;
import org.specklet.app.rig.Configs;
import org.specklet.app.rig.Rig;
import org.specklet.app.rig.SimulatorKeys;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;

class ConfigTest extends CliTestBase {
    private String refusalOf(String... replacements) {
        return cli.run("check", "--config", cli.edited("photodiodes", replacements))
                .refusal();
    }

    @Test
    void anUnknownKeyNamesItsLineAndTheNearest() {
        assertThat(refusalOf("noise =", "nosie ="))
                .contains("photodiodes.toml, line 29", "simulator.nosie", "Did you mean simulator.noise?");
        assertThat(refusalOf("[simulator]", "[simulater]")).contains("Did you mean [simulator]?");
    }

    @Test
    void aBadValueSaysWhatIsExpected() {
        assertThat(refusalOf("pin = 17", "pin = 40")).contains("line 7", "laser.pin", "0 to 27");
        assertThat(refusalOf("noise = 0.01", "noise = 0,01")).contains("line 29", "decimals with a point");
        assertThat(refusalOf("trigger_pin = 23", "trigger_pin = 17")).contains("GPIO 17", "already");
    }

    @Test
    void aRealBenchMustSettleItsInterlockAndCannotBeMadeSimulated() {
        Path real = cli.edited("photodiodes", "[simulator]\nseed = 1\nnoise = 0.01", "", "interlock = 27", "");
        assertThat(cli.run("check", "--config", real).refusal()).contains("laser.interlock is missing");
        assertThat(cli.run("check", "--config", real, Cli.set("simulator.seed=1"))
                        .refusal())
                .contains("never makes it a simulated one");
    }

    @Test
    void aFileAsWindowsSavesItGivesTheSameBench() throws IOException {
        String clean = Files.readString(PHOTODIODES);
        Path saved = cli.write(
                "saved.toml",
                "\uFEFF"
                        + clean.replace("\n", "\r\n")
                                .replace("[modulator]", "[Modulator]")
                                .replace("mcp3208", "MCP3208"));
        assertThat(Rig.spec(cli.config(saved))).isEqualTo(Rig.spec(cli.config(PHOTODIODES)));
    }

    @Test
    void overridesNeedNoQuotes() {
        Config config = cli.config(
                PHOTODIODES, "device.id=007", "simulator.seed=7", "laser.interlock=none", "mqtt.commands=true");
        assertThat(config.get(DeviceKeys.ID)).isEqualTo("007");
        assertThat(config.get(SimulatorKeys.SEED)).isEqualTo(7);
        assertThat(config.get(BenchKeys.INTERLOCK)).isEmpty();
        assertThat(config.get(MqttKeys.COMMANDS)).containsExactly(MqttKeys.Verb.values());
    }

    @Test
    void anIdCannotReachIntoTopicsOrFolders() {
        assertThat(cli.run("check", "--config", PHOTODIODES, Cli.set("device.id=../#"))
                        .refusal())
                .contains("letters, digits");
    }

    @Test
    void hugeAndDeepFilesAreRefused() {
        assertThat(cli.run("check", "--config", cli.write("huge.toml", "#".repeat(300_000)))
                        .refusal())
                .contains("256 kB");
        assertThat(cli.run("check", "--config", cli.write("deep.toml", "a = " + "[".repeat(50_000)))
                        .refusal())
                .contains("deep.toml, line 1");
    }

    /** With -Dspecklet.rewrite=true, this writes the page instead. */
    @Test
    void theReferenceListsEveryKey() throws IOException {
        StringBuilder tables = new StringBuilder();
        for (Section section : Configs.SCHEMA.sections()) {
            tables.append(String.format(section.repeated() ? "\n### [[%s]]\n" : "\n### [%s]\n", section.name()))
                    .append("\n" + section.meaning() + "\n\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n");
            section.keys()
                    .forEach(key -> tables.append("| `" + key.leaf() + "` | "
                            + key.type().expected() + " | " + shown(key.fallback()) + " | " + key.meaning() + " |\n"));
        }
        Path page = Cli.ROOT.resolve("docs/config.md");
        String text = Files.readString(page);
        String wanted = text.substring(0, text.indexOf("## Keys\n")) + "## Keys\n" + tables;
        if (Boolean.getBoolean("specklet.rewrite")) {
            Files.writeString(page, wanted);
        }
        assertThat(Files.readString(page)).isEqualTo(wanted);
    }

    private static String shown(Object value) {
        return value == null
                ? ""
                : "`"
                        + (value instanceof Double number
                                ? ValueType.plain(number)
                                : value instanceof Enum<?> choice ? ValueType.spelling(choice) : value)
                        + "`";
    }
}
