package org.specklet.app.publish;

import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.MqttKeys;
import org.specklet.app.config.ValueType;
import org.specklet.app.device.DeviceSnapshot;
import org.specklet.app.device.DeviceView;
import org.specklet.app.device.Health;
import org.specklet.core.InputException;
import org.specklet.core.result.Result;
import org.specklet.core.store.Json;
import org.specklet.mqtt.Arrival;
import org.specklet.mqtt.ClashDetector;
import org.specklet.mqtt.Link;
import org.specklet.mqtt.Message;
import org.specklet.mqtt.outbox.Outbox;
import org.tinylog.Logger;

/**
 * Publishes the device's health: within a second of a change that matters, and otherwise now and then. It also hears
 * the health of any other device that has the same id.
 */
final class HealthReporter {
    private static final int MAX_HEALTH_BYTES = 16 << 10;

    private final Link link;
    private final Outbox outbox;
    private final DeviceView device;
    private final MqttKeys.Publish mode;
    private final double periodSeconds;
    private final ClashDetector clashes;
    /** Names this process, so that two devices differ even if one's card is a copy of the other's. */
    private final String boot =
            HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());

    private final long startNanos = System.nanoTime();
    private List<?> reported = List.of();
    private long reportedNanos;

    HealthReporter(Config config, Link link, Outbox outbox, DeviceView device, ClashDetector clashes) {
        this.link = link;
        this.outbox = outbox;
        this.device = device;
        this.clashes = clashes;
        mode = config.get(MqttKeys.PUBLISH);
        periodSeconds = config.get(MqttKeys.HEALTH_SECONDS);
    }

    synchronized void reportNow() {
        reported = List.of();
        reportIfDue();
    }

    synchronized void reportIfDue() {
        DeviceSnapshot now = device.snapshot();
        Health health = now.health();
        DeviceSnapshot.FinishedCycle latest = now.latest();
        String label = latest == null ? null : latest.result().label();
        List<?> gist = Arrays.asList(health.state(), health.alarm(), health.model(), label);
        if (gist.equals(reported) && System.nanoTime() - reportedNanos < periodSeconds * 1e9) {
            return;
        }
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("device", device.deviceId());
        fields.put("epoch", outbox.epoch());
        fields.put("seq", outbox.cursor().lastSeq());
        fields.put("delivered_seq", outbox.cursor().deliveredSeq());
        fields.put("time", Result.formatTime(Instant.now()));
        fields.putAll(health.fields());
        fields.put("label", label);
        fields.put("publish", ValueType.spelling(mode));
        fields.put("period_s", periodSeconds);
        fields.put("boot", boot);
        fields.put("uptime_s", TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos) / 1e3);
        if (device.simulated()) {
            fields.put("simulated", true);
        }
        if (link.offer(Message.retained(link.topics().health(), Json.write(fields)))) {
            reported = gist;
            reportedNanos = System.nanoTime();
        }
    }

    /** Hears the health topic, this device's own messages included. */
    void hear(Arrival arrival) throws IOException {
        if (arrival.sizeBytes() > MAX_HEALTH_BYTES) {
            return;
        }
        boolean known = clashes.isClashing();
        try {
            clashes.heard(Json.parseObject(arrival.read(), arrival.topic()));
        } catch (InputException e) {
            Logger.debug("Not a health message: {}", e.getMessage());
        }
        if (!known && clashes.isClashing()) {
            Logger.error(ClashDetector.ALARM);
        }
    }
}
