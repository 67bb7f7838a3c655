package org.specklet.endtoend.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.specklet.app.device.DeviceState;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Sample;
import org.specklet.core.recording.RecordingReader;
import org.specklet.core.store.Json;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.endtoend.Listener;
import org.specklet.endtoend.LiveDevice;
import org.specklet.endtoend.Mosquitto;
import org.specklet.mqtt.command.ModelPiece;
import org.specklet.simulator.digits.TiltedDigits;
import org.specklet.station.demo.EmbeddedBroker;

@Tag("system")
class SendTest extends CliTestBase {
    private static final Sample ROW = Digits.TEST.samples().get(0);

    private static final Path SMALL_MODEL = Cli.ROOT.resolve("end-to-end/src/test/resources/stored/1/classifier.model");

    private Cli.Outcome send(Mosquitto broker, String device, Object... words) {
        return cli.run("send", "--broker", broker.uri(), "--device", device, List.of(words));
    }

    private LiveDevice start(Mosquitto broker, String id, String commands) {
        try (Listener listener = new Listener(broker.uri(), id)) {
            LiveDevice live = new LiveDevice(
                    cli.config(
                            PHOTODIODES,
                            "mqtt.broker=" + broker.uri(),
                            "mqtt.commands=" + commands,
                            "device.id=" + id,
                            "device.state_dir=" + file(id)),
                    SMALL_MODEL);
            listener.awaitOnline();
            return live.reach(DeviceState.RUNNING);
        }
    }

    @Test
    void aCommandToAllFailsIfAnyDeviceRefusesIt() throws IOException {
        try (Mosquitto broker = new Mosquitto(folder);
                LiveDevice open = start(broker, "open", "true");
                LiveDevice shut = start(broker, "shut", "['resend']")) {
            Cli.Outcome outcome = send(broker, "all", "pause");
            assertThat(outcome.status()).isEqualTo(1);
            assertThat(outcome.err()).contains("failed on 1 of 2 devices: shut");
            assertThat(outcome.json())
                    .extracting(reply -> reply.get("device") + " " + reply.get("ok"))
                    .containsExactlyInAnyOrder("open true", "shut false");
            assertThat(open.world.isLaserLit()).isFalse();

            assertThat(send(broker, "shut", "install", Digits.model()).out()).contains("does not allow");
            Cli.Outcome unheard = send(broker, "nobody", "--timeout", 1, "pause");
            assertThat(unheard.status()).isEqualTo(1);
            assertThat(unheard.out()).contains("knows no device");
        }
    }

    @Test
    void aModelTravelsInPiecesUnder128Kilobytes() throws IOException {
        Path model = file("large.model");
        Path rows = csv("rows.csv", TiltedDigits.generate(4000, 1));
        cli.trainClassifier(PHOTODIODES, rows, model, "--readout", "prototypes", Digits.QUICK)
                .succeeded();
        assertThat(Files.size(model)).isGreaterThan(2 * ModelPiece.MAX_DATA_BYTES);
        try (Mosquitto broker = new Mosquitto(folder, "allow_anonymous true", "max_packet_size 128000");
                LiveDevice live = start(broker, "bench", "true")) {
            String id = Model.load(model).id();
            assertThat(send(broker, "bench", "install", model)
                            .succeeded()
                            .json()
                            .get(0))
                    .containsEntry("model", id);

            String pattern = Arrays.toString(ROW.pattern().toArray()).replaceAll("[\\[\\] ]", "");
            assertThat(send(broker, "bench", "classify", pattern).succeeded().out())
                    .contains("\"model\":\"" + id, "\"label\":\"" + ROW.label());
            assertThat(send(broker, "bench", "log").succeeded().out()).contains("install model " + id);
        }
    }

    @Test
    void readingsTravelInPartsThatTheBrokerTakes() throws IOException {
        try (Mosquitto broker = new Mosquitto(folder, "allow_anonymous true", "max_packet_size 512");
                LiveDevice live = start(broker, "bench", "['readings']")) {
            live.classify(ROW.pattern());
            Map<String, Object> reply =
                    send(broker, "bench", "readings", 1).succeeded().json().get(0);
            try (RecordingReader audit = RecordingReader.open(file("bench/simulated/audit/1.rec"))) {
                assertThat(Json.write(reply.get("readings")))
                        .hasSizeGreaterThan(100)
                        .isEqualTo(Json.write(audit.next().readings()));
            }
            assertThat(send(broker, "bench", "readings", 2).out()).contains("does not hold seq 2");
            assertThat(send(broker, "bench", "log").out()).contains("does not allow");
        }
    }

    @Test
    void badUsageIsRefusedBeforeAnythingIsSent() {
        String nowhere = "tcp://127.0.0.1:" + EmbeddedBroker.freePort();
        Function<String, Cli.Outcome> send =
                words -> cli.run("send", "--broker", nowhere, List.of(words.split(" ", -1)));
        assertThat(send.apply("--device a/b pause").refusal()).contains("--device");
        assertThat(send.apply("--device a explode").refusal()).contains("explode");
        assertThat(send.apply("--device a resend 1").refusal()).contains("the first and the last seq");
        assertThat(send.apply("--device a classify -1,2").refusal()).contains("a pattern");
        assertThat(send.apply("--device a install " + PHOTODIODES).refusal()).contains("photodiodes.toml");
        Cli.Outcome unreachable = send.apply("--device a pause");
        assertThat(unreachable.status()).isEqualTo(1);
        assertThat(unreachable.err()).contains("out of reach");
    }
}
