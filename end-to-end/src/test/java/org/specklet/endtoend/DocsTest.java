package org.specklet.endtoend;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.specklet.cli.Specklet;

/** The manual's {@code sh} blocks run, page by page. Its {@code console} blocks need a board or root, and are only parsed. */
class DocsTest extends CliTestBase {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w+)\\n(.*?)^```");

    static Stream<String> pages() {
        return Stream.concat(
                Stream.of("README.md"),
                Stream.of(Cli.ROOT.resolve("docs").toFile().list())
                        .filter(name -> name.endsWith(".md"))
                        .sorted()
                        .map(name -> "docs/" + name));
    }

    private static Stream<String> lines(String page, String kind) throws IOException {
        return BLOCK.matcher(Files.readString(Cli.ROOT.resolve(page)))
                .results()
                .filter(block -> block.group(1).equals(kind))
                .flatMap(block -> block.group(2).lines());
    }

    @ParameterizedTest
    @MethodSource("pages")
    @Tag("system")
    void theCommandsRun(String page) throws Exception {
        Path launcher = cli.write(
                "specklet",
                "#!/bin/sh\nexec " + String.join(" ", cli.process(List.of()).command()) + " \"$@\"\n");
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        Files.createSymbolicLink(file("examples"), Cli.ROOT.resolve("examples"));
        try (Mosquitto broker = new Mosquitto(folder)) {
            // Maven is what runs this test.
            String script = lines(page, "sh")
                    .filter(line -> !line.startsWith("mvn "))
                    .collect(joining("\n"))
                    .replace("1883", String.valueOf(broker.port));
            // The last background job must succeed too, unless the page ended it with a signal.
            ProcessBuilder shell = new ProcessBuilder(
                            "bash", "-exo", "pipefail", "-c", script + "\n[ -z \"$!\" ] || wait $! || [ $? = 143 ]")
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(file("log").toFile());
            shell.environment()
                    .putAll(Map.of(
                            "PATH",
                            folder + ":" + System.getenv("PATH"),
                            "XDG_STATE_HOME",
                            file("state").toString()));
            assertThat(shell.start().waitFor())
                    .as(Files.readString(file("log")))
                    .isZero();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void theOtherCommandsParseAndTheLinksLeadSomewhere(String page) throws IOException {
        lines(page, "console")
                .map(line -> line.replaceFirst("^sudo -u specklet ", ""))
                .filter(line -> line.startsWith("specklet "))
                .forEach(line -> assertThat(Specklet.commandLine()
                                .parseArgs(line.substring("specklet ".length()).split(" ", -1))
                                .hasSubcommand())
                        .isTrue());
        Path file = Cli.ROOT.resolve(page);
        Pattern.compile("]\\((?!http)([^)#]+)(?:#([^)]+))?\\)")
                .matcher(Files.readString(file))
                .results()
                .forEach(link -> {
                    assertThat(file.resolveSibling(link.group(1))).exists();
                    if (link.group(2) != null) {
                        assertThat(file.resolveSibling(link.group(1)))
                                .content()
                                .containsIgnoringCase("# " + link.group(2).replace('-', ' ') + "\n");
                    }
                });
    }
}
