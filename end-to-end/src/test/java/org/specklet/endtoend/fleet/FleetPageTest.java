package org.specklet.endtoend.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.InputStream;
import java.net.URI;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.specklet.core.result.Result;
import org.specklet.core.store.Json;
import org.specklet.endtoend.Browser;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Mosquitto;
import org.specklet.mqtt.Broker;
import org.specklet.mqtt.Message;
import org.specklet.mqtt.Subscription;
import org.specklet.mqtt.Topics;

/** The collector's process, a real broker and a real browser. The devices are played by the test. */
@Tag("system")
class FleetPageTest extends CliTestBase {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";
    private static final String FORMULA = "=1+1'); DROP TABLE results;--";
    private static final List<String> LABELS = List.of(
            "whole", "whole", "whole", "whole", "dented", "dented", "scratched on the underside", MARKUP, FORMULA);

    private static void publish(Subscription client, String topic, Map<String, ?> fields) {
        assertThat(client.publish(Message.of(topic, Json.write(fields)))).isTrue();
    }

    private static void play(Subscription client, String device, int results, Map<String, Object> health) {
        Topics topics = new Topics(device);
        SplittableRandom random = new SplittableRandom(device.hashCode());
        for (int seq = 1; seq <= results; seq++) {
            Instant time = Instant.now().minusSeconds(3000L * (results - seq) / results);
            Map<String, Object> result =
                    new HashMap<>(Map.of("epoch", "5be1c07d", "seq", seq, "time", Result.formatTime(time)));
            result.putAll(
                    seq % 20 == 0
                            ? Map.of("reason", "unknown_input")
                            : Map.of("label", LABELS.get(random.nextInt(LABELS.size()))));
            publish(client, topics.result(), result);
        }
        Map<String, Object> fields = new HashMap<>(Map.of(
                "epoch",
                "5be1c07d",
                "seq",
                results,
                "state",
                "running",
                "model",
                "9f2c1e7a",
                "rate_per_s",
                4.2,
                "field_correlation",
                0.97));
        fields.putAll(health);
        publish(client, topics.health(), fields);
    }

    @Test
    void itShowsTheFleetAsTextAndNeverShowsOldValuesAsLive() throws Exception {
        try (Mosquitto broker = new Mosquitto(folder);
                CollectorProcess collector = new CollectorProcess(cli, folder, broker.uri());
                Subscription client = Subscription.brief(Broker.plain(broker.uri()), List.of());
                Browser browser = new Browser(file("profile"))) {
            browser.open(collector.pageUrl());
            browser.awaitText("#devices", "No device has been heard yet");
            browser.awaitText("#up", "0 of 0");
            browser.inspect("fleet-empty");

            await().until(client::isSubscribed);
            play(client, "line-1", 400, Map.of());
            play(
                    client,
                    "line-2",
                    200,
                    Map.of("seq", 260, "delivered_seq", 240, "state", "degraded", "alarm", "No light. " + MARKUP));
            publish(
                    client,
                    "specklet/line-2/gap",
                    Map.of("epoch", "5be1c07d", "from", 201, "to", 240, "reason", "outbox_full"));
            play(client, "warehouse-north-sorter", 100, Map.of("simulated", true));
            client.publish(Message.of("specklet/warehouse-north-sorter/status", "offline"));
            client.publish(Message.of("specklet/line-1/result", "not JSON"));
            browser.awaitText("#stored", "700");
            browser.awaitText("#footer", "refused: 1");
            assertThat(browser.texts("#totals dd")).containsExactly("2 of 3", "2", "8.4", "700", "20", "40");
            assertThat(browser.text("#alarms")).contains("No light. " + MARKUP, "offline", "GMT+5:30");
            assertThat(browser.text("#gaps")).contains("The outbox was full", "201 to 240", "Still to come");
            assertThat(browser.text("#legend")).contains(MARKUP, FORMULA, "no label: unknown input35");
            assertThat(browser.texts("img")).isEmpty();
            assertThat(browser.texts("#chart rect")).hasSizeGreaterThan(50);
            browser.inspect("fleet");

            browser.script("const list = document.getElementById('device'); list.value = 'line-2'; list.onchange()");
            browser.awaitText("#stored", "200");
            String link = (String) browser.script("return document.getElementById('csv').href");
            try (InputStream csv = URI.create(link).toURL().openStream()) {
                assertThat(new String(csv.readAllBytes(), UTF_8))
                        .hasLineCount(201)
                        .startsWith("device,epoch,seq,time,model,label,confidence,reason,extra\nline-2,5be1c07d,1,")
                        .contains(",'" + FORMULA + ",");
            }

            broker.close();
            browser.awaitText("#problem", "cannot tell who is up");
            assertThat(browser.texts("#devices .badge")).containsExactly("unknown");
            collector.close();
            browser.awaitText("#problem", "does not answer. What you see is from");
        }
    }
}
