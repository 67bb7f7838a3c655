package org.specklet.endtoend.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Sample;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.endtoend.Listener;
import org.specklet.endtoend.Mosquitto;
import org.specklet.station.demo.EmbeddedBroker;

@Tag("system")
class DeliveryTest extends CliTestBase {
    private List<String> run(String uri, String... settings) {
        return cli.run(
                        "run",
                        "--config",
                        PHOTODIODES,
                        Cli.set("mqtt.broker=" + uri),
                        Cli.set(settings),
                        "--model",
                        Digits.model(),
                        "--inputs",
                        file("inputs.csv").toFile().exists() ? file("inputs.csv") : Digits.test(),
                        "--print")
                .succeeded()
                .out()
                .lines()
                .toList();
    }

    @Test
    void resultsWaitThroughAnOutageAndATornTailThenArriveInOrder() throws IOException {

        List<String> printed = new ArrayList<>(run("tcp://127.0.0.1:" + EmbeddedBroker.freePort()));
        try (Stream<Path> files = Files.list(file("state/simulated/outbox"))) {
            Files.write(
                    files.filter(file -> file.toString().endsWith(".log"))
                            .findFirst()
                            .orElseThrow(),
                    new byte[] {9, 9, 9, 9, 0, 0, 0, 99, 'R', 1},
                    StandardOpenOption.APPEND);
        }
        try (Mosquitto broker = new Mosquitto(folder);
                Listener listener = new Listener(broker.uri(), "photodiodes")) {
            printed.addAll(run(broker.uri()));
            await().untilAsserted(() ->
                    assertThat(listener.texts(listener.topics.status())).containsExactly("online", "offline"));
            assertThat(listener.texts(listener.topics.result())).hasSize(200).isEqualTo(printed);
        }
    }

    @Test
    void aFastBenchCanPublishOnlyChangesOrSummaries() throws IOException {
        csv(
                "inputs.csv",
                new Dataset(IntStream.range(0, 90)
                        .mapToObj(row -> Digits.TEST.samples().get(row / 30))
                        .toList()));
        try (Mosquitto broker = new Mosquitto(folder);
                Listener listener = new Listener(broker.uri(), "photodiodes")) {
            assertThat(run(broker.uri(), "mqtt.publish=changes")).hasSize(90);
            run(broker.uri(), "mqtt.publish=summaries");
            await().until(() -> !listener.texts(listener.topics.summary()).isEmpty());
            assertThat(listener.on(listener.topics.result()))
                    .extracting(result -> result.get("seq"))
                    .containsExactly(1, 31, 61);
            assertThat(listener.on(listener.topics.summary()).get(0))
                    .containsEntry("from", 91)
                    .containsEntry("to", 180)
                    .containsEntry(
                            "labels",
                            Digits.TEST.samples().stream()
                                    .limit(3)
                                    .collect(Collectors.toMap(Sample::label, row -> 30)));
        }
    }

    @Test
    void aPasswordInTheAddressIsRefusedAndNotRepeated() {
        assertThat(cli.run("check", "--config", PHOTODIODES, Cli.set("mqtt.broker=tcp://lab:hunter2@127.0.0.1:1"))
                        .refusal())
                .contains("password_file")
                .doesNotContain("hunter2");
    }
}
