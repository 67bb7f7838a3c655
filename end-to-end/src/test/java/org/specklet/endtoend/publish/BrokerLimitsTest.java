package org.specklet.endtoend.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.app.publish.Publisher;
import org.specklet.core.Threads;
import org.specklet.core.result.Result;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.endtoend.Listener;
import org.specklet.endtoend.LiveDevice;
import org.specklet.endtoend.Mosquitto;
import org.specklet.mqtt.Broker;
import org.specklet.mqtt.Link;
import org.specklet.mqtt.Subscription;
import org.specklet.mqtt.Topics;
import org.specklet.mqtt.outbox.Outbox;
import org.specklet.mqtt.outbox.Sequence;

/** Debian's broker, set up in the ways that lose results without a word over MQTT 3. */
@Tag("system")
class BrokerLimitsTest extends CliTestBase {
    private static final Topics TOPICS = new Topics("photodiodes");

    private Cli.Outcome run(Mosquitto broker, String... settings) {
        return cli.run(
                        "run",
                        "--config",
                        PHOTODIODES,
                        Cli.set("mqtt.broker=" + broker.uri()),
                        Cli.set(settings),
                        "--model",
                        Digits.model(),
                        "--inputs",
                        Digits.test(),
                        "--print")
                .succeeded();
    }

    /** Fills an outbox, delivers it, and lets a test look at it while the link is still up. */
    private void withLink(Mosquitto broker, Consumer<Outbox> fill, Consumer<Outbox> judge) throws InterruptedException {
        try (Sequence sequence = new Sequence(file("seq"));
                Outbox outbox = new Outbox(folder, sequence, 64 << 20, 16 << 20);
                Link link =
                        new Link(new Link.Settings(Broker.plain(broker.uri()), "device", TOPICS, true, 300), outbox)) {
            fill.accept(outbox);
            outbox.commit();
            link.start();
            assertThat(link.drain()).as(link.problem()).isTrue();
            judge.accept(outbox);
        }
    }

    private static Consumer<Outbox> results(int count, IntUnaryOperator bytesOfSeq) {
        return outbox -> IntStream.rangeClosed(1, count)
                .forEach(seq -> outbox.addResult(
                        seq,
                        String.format("%-" + bytesOfSeq.applyAsInt(seq) + "d", seq)
                                .getBytes(UTF_8)));
    }

    @ParameterizedTest
    @CsvSource({"max_packet_size 1024,no packet of more than 1024", "retain_available false,retains nothing"})
    void resultsArriveWithinALimitThatDropsTheClient(String setting, String note) throws IOException {
        try (Mosquitto broker = new Mosquitto(folder, "allow_anonymous true", setting);
                Listener listener = new Listener(broker.uri(), "photodiodes")) {
            Cli.Outcome outcome = run(broker);
            assertThat(outcome.err()).contains(note).doesNotContain("ssl://");
            await().untilAsserted(() -> assertThat(
                            listener.texts(TOPICS.result()).stream().distinct())
                    .isEqualTo(outcome.out().lines().toList()));
            assertThat(Publisher.proveDelivery(cli.config(PHOTODIODES, "mqtt.broker=" + broker.uri())))
                    .contains("passed back", note);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"message_size_limit 200", "max_packet_size 240"})
    void aResultThatIsTooLargeIsNamedInAGapAndHoldsUpNoOther(String setting) throws Exception {
        try (Mosquitto broker = new Mosquitto(folder, "allow_anonymous true", setting);
                Listener listener = new Listener(broker.uri(), "photodiodes")) {
            withLink(
                    broker,
                    results(30, seq -> seq % 10 == 5 ? 300 : 150),
                    outbox -> assertThat(outbox.dropped().describe()).contains("3 results", "too large"));
            await().untilAsserted(() ->
                    assertThat(Set.copyOf(listener.texts(TOPICS.result()))).hasSize(27));
            assertThat(listener.on(TOPICS.gap()))
                    .extracting(gap -> gap.get("reason") + " " + gap.get("from"))
                    .containsExactly("too_large 5", "too_large 15", "too_large 25");
            assertThatThrownBy(() -> Publisher.proveDelivery(cli.config(PHOTODIODES, "mqtt.broker=" + broker.uri())))
                    .hasMessageContaining("takes no message of 500 bytes");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"readwrite", "write"})
    void whatAnAclDiscardsForAWhileIsSentAgainWhetherOrNotTheDeviceMayListen(String access) throws Exception {
        String others = "topic read specklet/#\nuser lab\ntopic specklet/+/status\n";
        String allowing = others + "topic " + access + " specklet/+/result\n";
        Path acl = cli.write("acl", allowing);
        try (Mosquitto broker = new Mosquitto(folder, "allow_anonymous true", "acl_file " + acl);
                Listener listener = new Listener(broker.uri(), "photodiodes", "specklet/#");
                LiveDevice live = new LiveDevice(
                        cli.config(PHOTODIODES, "mqtt.broker=" + broker.uri(), "mqtt.username=lab"), Digits.model())) {
            Digits.TEST.patterns().subList(0, 10).forEach(live::classify);
            await().until(() -> live.device.health().outboxDepth() == 0);
            cli.write("acl", others);
            broker.reload();
            Digits.TEST.patterns().subList(10, 40).forEach(live::classify);
            await().untilAsserted(() -> assertThat(live.device.health().alarm()).contains("ACL"));
            cli.write("acl", allowing);
            broker.reload();
            await().untilAsserted(() -> assertThat(
                            listener.texts(TOPICS.result()).stream().distinct())
                    .isEqualTo(live.results.stream().map(Result::toJson).toList()));
            await().untilAsserted(() -> assertThat(live.device.health().alarm()).isNull());
        }
    }

    @Test
    @Tag("figures")
    void aBacklogReachesASlowSubscriberOfAStockBrokerWholeAndInOrder() throws Exception {
        try (Mosquitto broker = new Mosquitto(folder);
                Subscription slow = Subscription.brief(Broker.plain(broker.uri()), List.of(TOPICS.result()))) {
            await().until(slow::isSubscribed);
            List<Integer> heard = new CopyOnWriteArrayList<>();
            Thread reader = Threads.start("slow", () -> {
                try {
                    while (heard.size() < 10_000) {
                        for (Subscription.Received result : slow.take(Duration.ofSeconds(1))) {
                            Thread.sleep(2);
                            heard.add(Integer.valueOf(new String(result.payload(), UTF_8).strip()));
                            slow.acknowledge(List.of(result));
                        }
                    }
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            });
            withLink(broker, results(10_000, seq -> 150), outbox -> Threads.join(reader, Duration.ofSeconds(20)));
            reader.interrupt();
            assertThat(heard).hasSize(10_000).isSorted();
        }
    }

    @Test
    void aKeepAliveOverTheBrokersLimitIsShortened() throws IOException {
        try (Mosquitto broker = new Mosquitto(folder, "allow_anonymous true", "max_keepalive 10")) {
            assertThat(Publisher.proveDelivery(cli.config(PHOTODIODES, "mqtt.broker=" + broker.uri())))
                    .contains("passed back", "at most 10 s", "mqtt.keep_alive_seconds");
        }
    }

    @Test
    void aDeviceTakesTheClientIdAndPrefixThatAPolicyNames() throws IOException {
        Path acl = cli.write("acl", "topic read plant/#\npattern readwrite plant/%c/#\n");
        try (Mosquitto broker = new Mosquitto(folder, "allow_anonymous true", "acl_file " + acl);
                Listener listener = new Listener(broker.uri(), "photodiodes", "plant/#")) {
            run(broker, "mqtt.client_id=line-4", "mqtt.topic_prefix=plant/line-4");
            await().untilAsserted(() -> assertThat(listener.texts("plant/line-4/photodiodes/result"))
                    .hasSize(100));
        }
    }

    @Test
    void twoDevicesWithOneIdRaiseAnAlarm() throws IOException {
        try (Mosquitto broker = new Mosquitto(folder);
                LiveDevice first =
                        new LiveDevice(cli.config(PHOTODIODES, "mqtt.broker=" + broker.uri()), Digits.model());
                LiveDevice second = new LiveDevice(
                        cli.config(PHOTODIODES, "mqtt.broker=" + broker.uri(), "device.state_dir=" + file("second")),
                        Digits.model())) {
            for (LiveDevice live : List.of(first, second)) {
                await().atMost(Duration.ofSeconds(60))
                        .untilAsserted(
                                () -> assertThat(live.device.health().alarm()).contains("has the same id"));
            }
        }
    }
}
