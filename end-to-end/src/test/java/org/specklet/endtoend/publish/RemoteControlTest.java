package org.specklet.endtoend.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.specklet.app.config.MqttKeys;
import org.specklet.app.device.DeviceState;
import org.specklet.core.model.Model;
import org.specklet.core.model.Network;
import org.specklet.core.model.Readout;
import org.specklet.core.pattern.Sample;
import org.specklet.core.result.Result;
import org.specklet.core.store.Json;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.endtoend.Listener;
import org.specklet.endtoend.LiveDevice;
import org.specklet.endtoend.Mosquitto;
import org.specklet.mqtt.Broker;
import org.specklet.mqtt.Message;
import org.specklet.mqtt.Subscription;
import org.specklet.mqtt.command.CommandInbox;

@Tag("system")
class RemoteControlTest extends CliTestBase {
    private static final Sample ROW = Digits.TEST.samples().get(0);
    private static final String CLASSIFY = "{'id':'c','command':'classify','pattern':"
            + Arrays.toString(ROW.pattern().toArray()) + "}";

    private Mosquitto broker;
    private Listener listener;

    @BeforeEach
    void startBroker() throws IOException {
        broker = new Mosquitto(folder);
        listener = new Listener(broker.uri(), "photodiodes");
    }

    @AfterEach
    void stop() {
        listener.close();
        broker.close();
    }

    private LiveDevice start(String commands) {
        LiveDevice live = new LiveDevice(
                cli.config(PHOTODIODES, "mqtt.broker=" + broker.uri(), "mqtt.commands=" + commands), Digits.model());
        listener.awaitOnline();
        return live;
    }

    private void awaitOffline() {
        await().until(() -> listener.texts(listener.topics.status()).stream()
                .reduce((earlier, later) -> later)
                .orElseThrow()
                .equals("offline"));
    }

    @Test
    void onlyWhatTheConfigAllowsIsObeyed() throws IOException {
        try (LiveDevice live = start("['classify']")) {
            assertThat(listener.ask("{'id':1,'command':'pause'}"))
                    .containsEntry("id", 1)
                    .containsEntry("ok", false)
                    .containsEntry("error", "mqtt.commands does not allow \"pause\".");
            assertThat(listener.ask(new Message(listener.topics.install(), Files.readAllBytes(Digits.model()), false)))
                    .containsEntry("ok", false);
            assertThat(listener.ask(CLASSIFY).get("result").toString()).contains("label=" + ROW.label());
            assertThat(listener.ask(CLASSIFY)).containsEntry("repeated", true).containsKey("result");
            assertThat(live.results).hasSize(1);
        }
        assertThat(cli.config(PHOTODIODES).get(MqttKeys.COMMANDS)).containsExactly(MqttKeys.Verb.RESEND);
    }

    @Test
    void aPauseOutlastsARestartAndARepeatedResumeActsOnce() {
        try (LiveDevice live = start("true")) {
            assertThat(listener.ask("{'id':'r','command':'resume'}")).containsEntry("ok", true);
            assertThat(listener.ask("{'ID':'p','Command':'PAUSE'}")).containsEntry("ok", true);
            assertThat(live.world.isLaserLit()).isFalse();
        }
        awaitOffline();
        try (LiveDevice live = start("true")) {
            assertThat(listener.ask("{'id':'r','command':'resume'}")).containsEntry("repeated", true);
            assertThat(listener.ask(CLASSIFY)).containsEntry("error", "The device is paused.");
            assertThat(listener.ask("{'id':'r2','command':'resume'}")).containsEntry("ok", true);
            assertThat(live.reach(DeviceState.RUNNING).world.isLaserLit()).isTrue();
        }
    }

    @Test
    void aRefusalIsRepeatedAsItWasAfterARestart() {
        String recalibrate = "{'id':'h','command':'recalibrate'}";
        Map<String, Object> first;
        try (LiveDevice live = start("true")) {
            assertThat(listener.ask("{'id':'p','command':'pause'}")).containsEntry("ok", true);
            first = listener.ask(recalibrate);
            assertThat(first).containsEntry("ok", false);
        }
        awaitOffline();
        try (LiveDevice live = start("true")) {
            assertThat(listener.ask(recalibrate)).containsAllEntriesOf(first).containsEntry("repeated", true);
        }
    }

    @Test
    void aPauseActsInAFloodOfClassifyCommands() {
        try (LiveDevice live = start("true");
                Subscription flood = Subscription.brief(Broker.plain(broker.uri()), List.of())) {
            await().until(flood::isSubscribed);
            for (int round = 0; round < 4; round++) {
                for (int count = 0; count < 50; count++) {
                    flood.publish(Message.of(
                            listener.topics.command(),
                            CLASSIFY.replace("'c'", "'c" + round + "-" + count + "'")
                                    .replace('\'', '"')));
                }
                assertThat(listener.ask("p" + round, "pause")).containsEntry("ok", true);
                assertThat(live.world.isLaserLit()).isFalse();
                assertThat(listener.ask("r" + round, "resume")).containsEntry("ok", true);
            }
        }
    }

    @Test
    void stoppingAnswersEveryWaitingCommandAndLeavesNoThread() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try (LiveDevice live = new LiveDevice(
                cli.config(PHOTODIODES, "mqtt.broker=" + broker.uri(), "mqtt.backlog_per_second=1"), Digits.model())) {
            listener.awaitOnline();
            Digits.TEST.patterns().subList(0, 30).forEach(live::classify);
            for (int id = 1; id <= 5; id++) {
                listener.publish(Message.of(
                        listener.topics.command(),
                        Json.write(Map.of("id", id, "command", "resend", "from", 1, "to", 30))));
            }
            assertThat(listener.ask("last", "log")).containsEntry("ok", false);
        }
        awaitOffline();
        assertThat(listener.on(listener.topics.reply()))
                .filteredOn(reply -> CommandInbox.STOPPING.equals(reply.get("error")))
                .extracting(reply -> reply.get("id"))
                .containsExactlyInAnyOrder(1, 2, 3, 4, 5);
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !before.contains(thread))
                .noneMatch(thread -> thread.getName().matches("(?i)mqtt.*|command.*|health"));
    }

    @Test
    void aRetainedCommandIsNeverObeyedWhetherItIsOldOrLive() {
        listener.publish(Message.retained(listener.topics.command(), "{\"id\":\"old\",\"command\":\"pause\"}"));
        try (LiveDevice live = start("true")) {
            assertThat(listener.ask(CLASSIFY)).containsEntry("ok", true);
            assertThat((String) listener.ask(Message.retained(
                                    listener.topics.command(), "{\"id\":\"live\",\"command\":\"pause\"}"))
                            .get("error"))
                    .contains("retained");
            assertThat(live.device.health().state()).isEqualTo(DeviceState.RUNNING);
        }
    }

    @Test
    void aModelIsTriedOnTheBenchBeforeItReplacesTheOldAndCanBeRolledBack() throws IOException {
        Model good = Model.load(trainDigits(PHOTODIODES, 4));
        byte[] file = Files.readAllBytes(file("digits.model"));
        Readout decision = (Readout) good.network().decision();
        List<String> shuffled = new ArrayList<>(decision.names());
        Collections.rotate(shuffled, 1);
        new Model(
                        good.bench(),
                        good.plan(),
                        new Network(
                                good.network().transform(),
                                good.network().layers(),
                                new Readout(
                                        decision.scoring(),
                                        decision.exits(),
                                        decision.stakes()
                                                .renamed(name -> shuffled.get(
                                                        decision.names().indexOf(name))))),
                        good.recipe(),
                        good.probes(),
                        good.validation())
                .save(file("wrong.model"));
        try (LiveDevice live = start("true").reach(DeviceState.RUNNING)) {
            String original = live.device.model().id();
            assertThat((String) listener.ask(new Message(
                                    listener.topics.install(), Files.readAllBytes(file("wrong.model")), false))
                            .get("error"))
                    .contains("failed on the bench", original + " stays");
            assertThat((String) listener.ask(new Message(listener.topics.install(), Arrays.copyOf(file, 9000), false))
                            .get("error"))
                    .contains("damaged");
            assertThat(listener.ask(new Message(listener.topics.install(), file, false)))
                    .containsEntry("ok", true)
                    .containsEntry("id", good.id());
            assertThat(listener.ask(new Message(listener.topics.install(), file, false)))
                    .containsEntry("repeated", true);
            assertThat(live.classify(ROW.pattern()).model()).isEqualTo(good.id());
            assertThat(listener.ask("{'id':'b','command':'roll back'}")).containsEntry("ok", true);
            assertThat(live.classify(ROW.pattern()).model()).isEqualTo(original);
            assertThat(listener.ask("{'id':'n','command':'recalibrate'}")).containsEntry("ok", true);
            assertThat(live.classify(ROW.pattern()).model()).isNotIn(original, good.id());
        }
    }

    @Test
    void aResendAccountsForEveryNumber() {
        try (LiveDevice live = start("['resend']")) {
            Digits.TEST.patterns().subList(0, 5).forEach(live::classify);
            assertThat(listener.ask("{'id':1,'command':'resend','from':2,'to':9}"))
                    .containsEntry("resent", 4)
                    .containsEntry("gaps", List.of(Map.of("from", 6, "to", 9, "reason", "not_stored_yet")));
            assertThat(listener.texts(listener.topics.resent()))
                    .isEqualTo(live.results.subList(1, 5).stream()
                            .map(Result::toJson)
                            .toList());
        }
    }

    @Test
    void healthAndDiscoveryDescribeTheDevice() {
        String discovery = "homeassistant/device/photodiodes/config";
        try (LiveDevice live = start("false")) {
            live.classify(ROW.pattern());
            await().until(() -> listener.on(listener.topics.health()).stream()
                    .anyMatch(health -> ROW.label().equals(health.get("label"))));
            Map<String, Object> health = listener.on(listener.topics.health()).get(0);
            assertThat(health)
                    .containsKeys(
                            "state",
                            "rate_per_s",
                            "latency_p99_ms",
                            "field_correlation",
                            "light_level",
                            "rejects",
                            "outbox_depth",
                            "temperature_c",
                            "model");
            Map<String, Object> config = listener.on(discovery).get(0);
            assertThat(config)
                    .containsKeys("device", "origin")
                    .containsEntry("availability_topic", listener.topics.status());
            ((Map<?, ?>) config.get("components"))
                    .forEach((field, component) -> assertThat(health.containsKey(field)
                                    && component.toString().contains("unique_id"))
                            .as("%s", field)
                            .isTrue());
            listener.publish(Message.of("homeassistant/status", "online"));
            await().until(() -> listener.on(discovery).size() == 2);
        }
    }
}
