package org.specklet.station.collect;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.store.Json;
import org.specklet.mqtt.command.Resend.Range;
import org.specklet.mqtt.outbox.Sequence;
import org.specklet.station.store.Epoch;
import org.specklet.station.store.ResultStore;

/** A message's JSON, which anyone may have written. A field that is not as it should be is an {@link InputException}. */
final class Payload {
    static final int MAX_TEXT_CHARS = 1000;

    private static final java.util.regex.Pattern WORD = java.util.regex.Pattern.compile("[A-Za-z0-9_-]{1,64}");
    private static final Set<String> COLUMNS =
            Set.of("device", "epoch", "seq", "time", "model", "label", "confidence", "reason");

    private final Map<?, ?> fields;

    private Payload(Map<?, ?> fields) {
        this.fields = fields;
    }

    static Payload parse(byte[] json) {
        return new Payload(Json.parseObject(json, "The payload"));
    }

    Map<?, ?> fields() {
        return fields;
    }

    String json() {
        return Json.write(fields);
    }

    /** {@code device} is the topic's, which the broker's ACL can vouch for. */
    Epoch epoch(String device) {
        Object named = fields.get("device");
        if (named != null && !named.equals(device)) {
            throw new InputException("It names another device than its topic does.");
        }
        return new Epoch(device, fields.get("epoch") == null ? Sequence.FIRST_RELEASE_EPOCH : word("epoch"));
    }

    ResultStore.Row result(String device) {
        Map<Object, @Nullable Object> extra = new LinkedHashMap<>(fields);
        extra.keySet().removeAll(COLUMNS);
        Object confidence = fields.get("confidence");
        if (confidence != null && !(confidence instanceof Number number && Double.isFinite(number.doubleValue()))) {
            throw wrong("confidence", "a number");
        }
        return new ResultStore.Row(
                epoch(device),
                whole("seq", 1),
                required("time", text("time")),
                text("model"),
                text("label"),
                confidence == null ? null : ((Number) confidence).doubleValue(),
                text("reason"),
                extra.isEmpty() ? null : Json.write(extra));
    }

    ResultStore.Summary summary(String device) {
        try {
            Instant time = Instant.parse(required("time", text("time")));
            return new ResultStore.Summary(
                    epoch(device),
                    range(),
                    Instant.ofEpochMilli(time.toEpochMilli()),
                    counts("labels"),
                    counts("rejects"),
                    json());
        } catch (DateTimeParseException | ArithmeticException e) {
            throw wrong("time", "a time");
        }
    }

    private Map<String, Long> counts(String name) {
        Map<String, Long> counts = new HashMap<>();
        if (fields.get(name) instanceof Map<?, ?> given) {
            Payload inner = new Payload(given);
            for (Object key : given.keySet()) {
                counts.put(checked(name, key), inner.whole(key.toString(), 0));
            }
        }
        return counts;
    }

    Range range() {
        long from = whole("from", 1);
        return new Range(from, whole("to", from));
    }

    List<Payload> children(String name) {
        return fields.get(name) instanceof List<?> items
                ? items.stream()
                        .map(item -> new Payload(item instanceof Map<?, ?> child ? child : Map.of()))
                        .toList()
                : List.of();
    }

    boolean has(String name) {
        return fields.get(name) != null;
    }

    long whole(String name, long least) {
        Long number = Json.wholeNumber(fields.get(name));
        if (number == null || number < least) {
            throw wrong(name, "a whole number from " + least);
        }
        return number;
    }

    double number(String name, double fallback) {
        return fields.get(name) instanceof Number number ? number.doubleValue() : fallback;
    }

    String word(String name) {
        if (fields.get(name) instanceof String text && WORD.matcher(text).matches()) {
            return text;
        }
        throw wrong(name, "a word of at most 64 letters and digits");
    }

    @Nullable
    String text(String name) {
        Object value = fields.get(name);
        return value == null ? null : checked(name, value);
    }

    /** Text for a person, which is cut short rather than refused. */
    @Nullable
    String sentence(String name) {
        return fields.get(name) instanceof String text
                ? text.substring(0, Math.min(text.length(), MAX_TEXT_CHARS))
                : null;
    }

    private static String checked(String name, Object value) {
        if (value instanceof String text && text.length() <= MAX_TEXT_CHARS) {
            return text;
        }
        throw wrong(name, "text of at most " + MAX_TEXT_CHARS + " characters");
    }

    private static String required(String name, @Nullable String value) {
        if (value == null) {
            throw wrong(name, "given");
        }
        return value;
    }

    private static InputException wrong(String name, String expected) {
        return new InputException("\"" + name + "\" must be " + expected + ".");
    }
}
