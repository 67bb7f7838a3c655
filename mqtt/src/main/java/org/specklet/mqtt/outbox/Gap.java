package org.specklet.mqtt.outbox;

import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.specklet.core.store.Json;

/**
 * Numbers whose results will never come.
 *
 * @param count how many of the numbers {@code from} to {@code to}, inclusive, are meant
 */
public record Gap(Cause cause, long from, long to, long count) {
    /** Stored by name. */
    public enum Cause {
        /** A crash skipped them. Nothing is lost. */
        NEVER_ISSUED,
        OUTBOX_FULL,
        DISK_FULL,
        /** Their bytes in the outbox fail the checksum, or are gone. */
        DAMAGED,
        /** The broker takes no message of their size. */
        TOO_LARGE;

        public String wireName() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Gap of(Cause cause, long from, long to) {
        return new Gap(cause, from, to, Math.max(0, to - from + 1));
    }

    /** This gap, widened by an earlier one. */
    Gap plus(@Nullable Gap other) {
        return other == null
                ? this
                : new Gap(cause, Math.min(from, other.from), Math.max(to, other.to), count + other.count);
    }

    public Map<String, Object> fields() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("reason", cause.wireName());
        fields.put("from", from);
        fields.put("to", to);
        fields.put("count", count);
        return fields;
    }

    /** For a person. */
    public String describe() {
        return count + " results were dropped, from seq " + from + " to " + to + " ("
                + cause.wireName().replace('_', ' ') + ")";
    }

    byte[] encode() {
        return Json.write(fields()).getBytes(StandardCharsets.UTF_8);
    }

    public static Gap decode(byte[] json) {
        Map<String, Object> fields = Json.parseObject(json, "the outbox");
        ToLongFunction<String> number = name -> ((Number) Objects.requireNonNull(fields.get(name))).longValue();
        return new Gap(
                Cause.valueOf(String.valueOf(fields.get("reason")).toUpperCase(Locale.ROOT)),
                number.applyAsLong("from"),
                number.applyAsLong("to"),
                number.applyAsLong("count"));
    }
}
