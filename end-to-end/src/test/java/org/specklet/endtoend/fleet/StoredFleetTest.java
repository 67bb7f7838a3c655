package org.specklet.endtoend.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.specklet.app.config.Config;
import org.specklet.app.device.DeviceState;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.endtoend.Listener;
import org.specklet.endtoend.LiveDevice;
import org.specklet.endtoend.Mosquitto;

/** The state and the database in stored/2 were written by the release that made those formats, and never change. */
@Tag("system")
class StoredFleetTest extends CliTestBase {
    private static final Path STORED = Cli.ROOT.resolve("end-to-end/src/test/resources/stored/2");
    private static final String ROLLBACK_ID = "a6d0a2bb-0eca-4a12-9861-ae02ef323d99";

    private Config config(Mosquitto broker) {
        return cli.config(PHOTODIODES, "mqtt.broker=" + broker.uri(), "mqtt.commands=true");
    }

    @Test
    void aStoredDeviceAndAStoredDatabaseGoOnWhereTheyStopped() throws IOException {
        Files.createDirectories(file("state/simulated/outbox"));
        for (String name :
                List.of("seq", "command-ids.json", "outbox/acknowledged", "outbox/" + "0".repeat(19) + ".log")) {
            Files.copy(STORED.resolve("state").resolve(name), file("state/simulated/" + name));
        }
        Files.copy(STORED.resolve("fleet.sqlite"), file("fleet.sqlite"));
        try (Mosquitto broker = new Mosquitto(folder);
                Listener listener = new Listener(broker.uri(), "photodiodes");
                CollectorProcess collector = new CollectorProcess(cli, folder, broker.uri());
                LiveDevice live = new LiveDevice(config(broker), Digits.model())) {
            live.classify(Digits.TEST.patterns().get(0));
            collector.awaitRows(
                    "SELECT epoch || ' ' || count(*) || ' ' || max(seq) FROM results GROUP BY epoch", "905bea74 6 6");
            assertThat(listener.texts(listener.topics.result()))
                    .startsWith(
                            Files.readAllLines(STORED.resolve("waiting.jsonl")).toArray(String[]::new));
            assertThat(listener.ask(ROLLBACK_ID, "rollback"))
                    .containsEntry("repeated", true)
                    .containsEntry("error", "Rolling back failed: there is no earlier model. Model 89d575af stays.");
        }
    }

    @Test
    void aCommandThatVersion1RememberedDoesNotActAgainAndIsNotCalledASuccess() throws IOException {
        Files.createDirectories(file("state/simulated"));
        cli.write("state/simulated/command-ids.json", "{\"version\":1,\"ids\":[\"p\"]}");
        try (Mosquitto broker = new Mosquitto(folder);
                Listener listener = new Listener(broker.uri(), "photodiodes");
                LiveDevice live = new LiveDevice(config(broker), Digits.model()).reach(DeviceState.RUNNING)) {
            assertThat(listener.awaitOnline().ask("p", "pause"))
                    .containsEntry("repeated", true)
                    .containsEntry("ok", false);
            assertThat(live.world.isLaserLit()).isTrue();
        }
    }
}
