package org.specklet.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.specklet.cli.Specklet;
import picocli.CommandLine;

class HelpTest extends CliTestBase {
    private static Stream<CommandLine> all(CommandLine command) {
        return Stream.concat(
                Stream.of(command), command.getSubcommands().values().stream().flatMap(HelpTest::all));
    }

    @Test
    void everyCommandsHelpHasAnExampleOfItself() {
        all(Specklet.commandLine()).forEach(command -> {
            String name = command.getCommandSpec().qualifiedName();
            assertThat(cli.run(Stream.of(name.split(" ", -1)).skip(1).toList(), "--help")
                            .succeeded()
                            .out())
                    .as(name)
                    .containsPattern("Examples?:\\s+.*" + name);
        });
    }

    @Test
    void theManPageAndTheCompletionKnowEveryCommand() {
        assertThat(cli.run("manual").succeeded().out())
                .contains("specklet train deep\\-ses", "\\-\\-exposures")
                .doesNotContain("${");
        assertThat(cli.run("completion").succeeded().out()).contains("laser-off", "--truth-table");
    }

    @Test
    void badUsageIsRefusedWithAHint() {
        assertThat(cli.run("evaluat").refusal()).contains("evaluate");
        assertThat(cli.run("evaluat", "--help").refusal()).contains("evaluate");
        assertThat(cli.run("train", "classfier", "--help").refusal()).contains("classifier");
        assertThat(cli.run("-h", "frobnicate").refusal()).contains("frobnicate");
        assertThat(cli.run().refusal()).contains("demo");
        assertThat(cli.run("run").refusal()).contains("--config");
    }

    @Test
    void initWritesEveryShippedBenchAndOverwritesNothing() throws IOException {
        try (Stream<Path> examples = Files.list(Cli.ROOT.resolve("examples"))) {
            for (Path example : examples.toList()) {
                Path written = file(example.getFileName().toString());
                cli.run("init", written.getFileName().toString().replace(".toml", ""), "--out", written)
                        .succeeded();
                assertThat(Files.readString(written).replaceFirst("(?m)^(id = .*)-[0-9a-f]{6}", "$1"))
                        .isEqualTo(Files.readString(example));
                assertThat(cli.run("inspect", written, "--json")
                                .succeeded()
                                .json()
                                .get(0))
                        .containsEntry("simulated", true);
            }
        }
        assertThat(cli.run("init", "--out", file("photodiodes.toml")).refusal()).contains("exists already");
        assertThat(cli.run("init").out())
                .as("each has an id of its own")
                .isNotEqualTo(cli.run("init").out());
    }
}
