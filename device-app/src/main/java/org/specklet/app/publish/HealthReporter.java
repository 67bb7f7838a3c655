package org.specklet.app.publish;

import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.specklet.app.device.DeviceSnapshot;
import org.specklet.app.device.DeviceView;
import org.specklet.app.device.Health;
import org.specklet.core.result.Result;
import org.specklet.core.store.Json;
import org.specklet.mqtt.Link;
import org.specklet.mqtt.Message;
import org.specklet.mqtt.Topics;

/** Publishes the device's health: within a second of a change that matters, and otherwise now and then. */
final class HealthReporter {
    private final Link link;
    private final Topics topics;
    private final DeviceView device;
    private final long periodNanos;
    private List<?> reported = List.of();
    private long reportedNanos;

    HealthReporter(Link link, Topics topics, DeviceView device, double periodSeconds) {
        this.link = link;
        this.topics = topics;
        this.device = device;
        periodNanos = Math.round(periodSeconds * 1e9);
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
        if (gist.equals(reported) && System.nanoTime() - reportedNanos < periodNanos) {
            return;
        }
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("device", device.deviceId());
        fields.put("time", Result.formatTime(Instant.now()));
        fields.putAll(health.fields());
        fields.put("label", label);
        if (device.simulated()) {
            fields.put("simulated", true);
        }
        if (link.offer(Message.retained(topics.health(), Json.write(fields)))) {
            reported = gist;
            reportedNanos = System.nanoTime();
        }
    }
}
