package org.specklet.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.store.Archive;
import org.specklet.core.store.AtomicFile;
import org.specklet.core.store.Document;
import org.specklet.station.demo.EmbeddedBroker;

/** The files in stored/ were written by the release that made each format. They never change: a new version adds its own. */
class StoredFormatsTest extends CliTestBase {
    private static final Path STORED = Cli.ROOT.resolve("end-to-end/src/test/resources/stored/1");

    @ParameterizedTest
    @ValueSource(strings = {"classifier", "receptron", "deep-ses"})
    void aRecordingReplaysAsItWasPrintedByItsOwnModelAndByTheModelsFile(String method) throws IOException {
        String printed = Files.readString(STORED.resolve(method + ".jsonl"));
        assertThat(cli.run("replay", "--recording", STORED.resolve(method + ".rec"))
                        .succeeded()
                        .out())
                .isEqualTo(printed);
        assertThat(cli.run(
                                "replay",
                                "--recording",
                                STORED.resolve(method + ".rec"),
                                "--model",
                                STORED.resolve(method + ".model"))
                        .succeeded()
                        .out())
                .isEqualTo(printed);
        assertThat(Model.load(STORED.resolve(method + ".model")).recipe().data().size())
                .isGreaterThan(3);
    }

    @Test
    void anOutboxIsDeliveredWholeAndItsSeqGoesOn() throws IOException {
        for (String name : List.of("seq", "outbox/acknowledged", "outbox/" + "0".repeat(19) + ".log")) {
            Files.createDirectories(file("state/simulated/outbox"));
            Files.copy(STORED.resolve("state").resolve(name), file("state/simulated/" + name));
        }
        try (EmbeddedBroker broker = EmbeddedBroker.start();
                Listener listener = new Listener(broker.uri(), "photodiodes")) {
            assertThat(results(
                                    PHOTODIODES,
                                    STORED.resolve("classifier.model"),
                                    Digits.test(),
                                    "--count",
                                    1,
                                    Cli.set("mqtt.broker=" + broker.uri()))
                            .get(0))
                    .containsEntry("seq", 6)
                    .containsEntry("epoch", "00000000");
            await().untilAsserted(() -> assertThat(listener.texts(listener.topics.result()))
                    .startsWith(Files.readAllLines(STORED.resolve("classifier.jsonl"))
                            .toArray(String[]::new)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"2/prototypes", "2/network", "2/shortlist", "3/prototypes"})
    void aLaterVersionsModelReplaysAsItWasPrinted(String readout) throws IOException {
        Path stored = STORED.getParent();
        assertThat(cli.run("replay", "--recording", stored.resolve(readout + ".rec"))
                        .succeeded()
                        .out())
                .isEqualTo(Files.readString(stored.resolve(readout + ".jsonl")));
    }

    @Test
    void aVersion1ClassifierHealsIntoAReadout() {
        Path model = STORED.resolve("classifier.model");
        Dataset rows = Model.load(model).recipe().data();
        List<Map<String, Object>> results =
                results(PHOTODIODES, model, csv("rows.csv", rows), Cli.set("simulator.decorrelation=0.5"));
        assertThat(results)
                .extracting(result -> result.get("model"))
                .doesNotContain(Model.load(model).id());
        assertThat(Digits.accuracy(results, rows)).isGreaterThan(0.95);
    }

    @Test
    void aModelFromALaterReleaseAsksForAnUpgrade() {
        AtomicFile.write(file("later.model"), out -> new Archive("model", 99).write(new Document(), out));
        assertThat(cli.run("inspect", file("later.model")).refusal()).contains("version 99", "Upgrade");
    }

    @ParameterizedTest
    @ValueSource(strings = {"classifier.model", "receptron.rec"})
    void aFlippedByteIsNeverACrash(String name) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 40; round++) {
            byte[] bytes = Files.readAllBytes(STORED.resolve(name));
            bytes[random.nextInt(bytes.length)] ^= (byte) random.nextInt(1, 256);
            Cli.Outcome outcome = cli.run("inspect", Files.write(file(name), bytes));
            assertThat(outcome.status()).as(outcome.err()).isIn(0, 2);
        }
    }
}
