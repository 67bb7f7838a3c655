package org.specklet.app.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.MqttKeys;
import org.specklet.core.result.Result;
import org.specklet.core.store.Json;
import org.specklet.mqtt.outbox.Outbox;

/** Decides what of each result reaches the outbox: all of it, only changes, or only counts. Any thread may call it. */
final class ResultFilter {
    private final Outbox outbox;
    private final MqttKeys.Publish mode;
    private final long periodNanos;
    private final Map<String, Long> labels = new TreeMap<>();
    private final Map<String, Long> reasons = new TreeMap<>();
    private @Nullable Result first;
    private @Nullable Result last;
    private long openedNanos;

    ResultFilter(Outbox outbox, MqttKeys.Publish mode, double periodSeconds) {
        this.outbox = outbox;
        this.mode = mode;
        periodNanos = Math.round(periodSeconds * 1e9);
    }

    synchronized void add(Result result) {
        boolean changed =
                last == null || !Objects.equals(last.label(), result.label()) || last.reason() != result.reason();
        last = result;
        if (mode == MqttKeys.Publish.SUMMARIES) {
            count(result);
        } else if (changed || mode == MqttKeys.Publish.ALL) {
            outbox.addResult(result.seq(), result.toJson().getBytes(UTF_8));
        }
    }

    private void count(Result result) {
        if (first == null) {
            first = result;
            openedNanos = System.nanoTime();
        }
        if (result.label() != null) {
            labels.merge(result.label(), 1L, Long::sum);
        } else {
            reasons.merge(requireNonNull(result.reason()).wireName(), 1L, Long::sum);
        }
    }

    /** Adds the open summary to the outbox if its time is up, or if {@code ending}. Says whether it did. */
    synchronized boolean summarise(boolean ending) {
        if (first == null || last == null || (!ending && System.nanoTime() - openedNanos < periodNanos)) {
            return false;
        }
        Map<String, Object> summary = new LinkedHashMap<>();
        summary.put("device", last.device());
        summary.put("epoch", outbox.epoch());
        summary.put("from", first.seq());
        summary.put("to", last.seq());
        summary.put("time", Result.formatTime(last.time()));
        summary.put("model", last.model());
        summary.put("labels", labels);
        summary.put("rejects", reasons);
        if (last.simulated()) {
            summary.put("simulated", true);
        }
        outbox.addSummary(first.seq(), last.seq(), Json.write(summary).getBytes(UTF_8));
        first = null;
        labels.clear();
        reasons.clear();
        return true;
    }
}
