package org.specklet.app.device;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the device is doing. Counts are since it started.
 *
 * @param rejects results with no label
 * @param missedTriggers objects that came while the bench was busy
 * @param fieldCorrelation of the speckle with the model's: 1 is fresh; NaN while the light is not being measured
 * @param lightLevel the light now, as a multiple of the light when the model was made; NaN likewise
 * @param alarm what a person must do; null when nothing is needed
 */
public record Health(
        DeviceState state,
        String model,
        long results,
        long rejects,
        long missedTriggers,
        long heals,
        double ratePerSecond,
        double latencyP50Millis,
        double latencyP99Millis,
        double latencyMaxMillis,
        float fieldCorrelation,
        float lightLevel,
        @Nullable Float temperatureCelsius,
        long outboxDepth,
        @Nullable String alarm) {
    /** The fields of the health message, in order. */
    public Map<String, @Nullable Object> fields() {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("state", state.wireName());
        fields.put("alarm", alarm);
        fields.put("model", model);
        fields.put("results", results);
        fields.put("rejects", rejects);
        fields.put("missed_triggers", missedTriggers);
        fields.put("heals", heals);
        fields.put("rate_per_s", rounded(ratePerSecond));
        fields.put("latency_p50_ms", rounded(latencyP50Millis));
        fields.put("latency_p99_ms", rounded(latencyP99Millis));
        fields.put("latency_max_ms", rounded(latencyMaxMillis));
        fields.put("field_correlation", rounded(fieldCorrelation));
        fields.put("light_level", rounded(lightLevel));
        fields.put("outbox_depth", outboxDepth);
        fields.put("temperature_c", temperatureCelsius == null ? null : rounded(temperatureCelsius));
        return fields;
    }

    private static @Nullable Double rounded(double value) {
        return Double.isNaN(value) ? null : Math.round(value * 1000) / 1000.0;
    }
}
