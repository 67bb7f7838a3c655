package org.specklet.core.result;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Reason;
import org.specklet.core.recording.GateFiring;
import org.specklet.core.store.Json;

/**
 * What the device says of one input.
 *
 * @param epoch names the state that counts {@code seq}; null in the replay of a recording that has none
 * @param exposures how many masks it took; 0 if a fault cut the cycle short, and null in the replay of a run that did not print it
 * @param reason why there is no label; null when there is one
 * @param detail what to check or do about the reason, for a person
 * @param matches the best classes in order, if the model lists them
 * @param outputs each named bit, for a model that gives bits
 * @param gates those that this result raised
 */
public record Result(
        String device,
        @Nullable String epoch,
        long seq,
        Instant time,
        String model,
        @Nullable String label,
        float confidence,
        @Nullable Integer exposures,
        @Nullable Reason reason,
        @Nullable String detail,
        List<Match> matches,
        Map<String, Integer> outputs,
        List<GateFiring> gates,
        boolean simulated) {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    /** One of the best classes. */
    public record Match(String label, float score) {}

    public static String formatTime(Instant time) {
        return TIME.format(time);
    }

    /** The fields of the result message, in order. */
    public Map<String, @Nullable Object> fields() {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("device", device);
        if (epoch != null) {
            fields.put("epoch", epoch);
        }
        fields.put("seq", seq);
        fields.put("time", formatTime(time));
        fields.put("model", model);
        fields.put("label", label);
        fields.put("confidence", Math.round(confidence * 1000) / 1000.0);
        if (exposures != null) {
            fields.put("exposures", exposures);
        }
        if (reason != null) {
            fields.put("reason", reason.wireName());
        }
        if (detail != null) {
            fields.put("detail", detail);
        }
        if (!matches.isEmpty()) {
            fields.put(
                    "matches",
                    matches.stream()
                            .map(match -> new TreeMap<>(Map.of("label", match.label(), "score", match.score())))
                            .toList());
        }
        if (!outputs.isEmpty()) {
            fields.put("outputs", outputs);
        }
        if (!gates.isEmpty()) {
            fields.put("gates", gates.stream().map(Result::fieldsOf).toList());
        }
        if (simulated) {
            fields.put("simulated", true);
        }
        return fields;
    }

    private static Map<String, @Nullable Object> fieldsOf(GateFiring firing) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("pin", firing.pin());
        fields.put("time", firing.time() == null ? null : formatTime(firing.time()));
        return fields;
    }

    /** One line. */
    public String toJson() {
        return Json.write(fields());
    }
}
