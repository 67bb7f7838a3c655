package org.specklet.app.publish;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.MqttKeys;
import org.specklet.app.config.ValueType;
import org.specklet.core.InputException;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.store.Json;
import org.specklet.mqtt.command.Resend;

/** One command, as its JSON gave it. Whatever is wrong with it is an {@link InputException} whose message is the reply. */
record RemoteCommand(Map<String, Object> fields) {
    private static final int MAX_ID_LENGTH = 64;

    private static final int MAX_NAME_LENGTH = 20;

    static RemoteCommand parse(byte[] json) {
        Map<String, Object> fields = new HashMap<>();
        Json.parseObject(json, "The command").forEach((name, value) -> {
            if (fields.put(name.toLowerCase(Locale.ROOT), value) != null) {
                throw new InputException("The command names a field twice, in different letter case. Keep one.");
            }
        });
        return new RemoteCommand(fields);
    }

    /** The id as it was written; null if there is no usable one. */
    @Nullable
    Object id() {
        Object id = fields.get("id");
        return (id instanceof String || id instanceof Number)
                        && !id.toString().isEmpty()
                        && id.toString().length() <= MAX_ID_LENGTH
                ? id
                : null;
    }

    MqttKeys.Verb verb() {
        ValueType<MqttKeys.Verb> verbs = ValueType.choice(MqttKeys.Verb.class);
        MqttKeys.Verb verb = fields.get("command") instanceof String name && name.length() <= MAX_NAME_LENGTH
                ? verbs.parser().parse(name.replaceAll("[-_ ]", ""), Path.of(""))
                : null;
        if (verb == null) {
            throw new InputException("\"command\" must be " + verbs.expected() + ".");
        }
        return verb;
    }

    /** As in a file: among 0s and 1s, a 0 is -1. */
    Pattern pattern(Levels levels) {
        if (!(fields.get("pattern") instanceof List<?> items)
                || items.isEmpty()
                || !items.stream()
                        .allMatch(item -> item instanceof Number number
                                && (Math.abs(number.doubleValue()) == 1 || number.doubleValue() == 0))) {
            throw new InputException("\"pattern\" must be a flat list of 1 and -1, or of 1 and 0.");
        }
        int[] values =
                items.stream().mapToInt(item -> ((Number) item).intValue()).toArray();
        boolean signed = Arrays.stream(values).anyMatch(value -> value < 0);
        if (signed && levels != Levels.TERNARY && Arrays.stream(values).anyMatch(value -> value == 0)) {
            throw new InputException("\"pattern\" mixes 0 with -1, which this modulator cannot show.");
        }
        return Pattern.generate(values.length, input -> signed ? values[input] : 2 * values[input] - 1);
    }

    /** {@code from} and {@code to}, or within them only the {@code ranges}. */
    Resend.Request resend() {
        long from = seq(fields.get("from"), "from");
        long to = seq(fields.get("to"), "to");
        if (to < from || to - from >= Resend.MAX_SPAN) {
            throw new InputException(
                    "\"from\" and \"to\" must rise, and span at most " + Resend.MAX_SPAN + " numbers.");
        }
        Object epoch = fields.get("epoch");
        if (epoch != null && !(epoch instanceof String text && text.length() <= MAX_ID_LENGTH)) {
            throw new InputException("\"epoch\" must be text, as in a result.");
        }
        return new Resend.Request((String) epoch, ranges(from, to), count("limit", 1, Integer.MAX_VALUE));
    }

    private List<Resend.Range> ranges(long from, long to) {
        Object given = fields.get("ranges");
        if (given == null) {
            return List.of(new Resend.Range(from, to));
        }
        if (!(given instanceof List<?> pairs) || pairs.isEmpty()) {
            throw badRanges();
        }
        List<Resend.Range> ranges = new ArrayList<>();
        long lowest = from;
        for (Object pair : pairs) {
            if (!(pair instanceof List<?> ends) || ends.size() != 2) {
                throw badRanges();
            }
            Resend.Range range = new Resend.Range(seq(ends.get(0), "ranges"), seq(ends.get(1), "ranges"));
            if (range.from() < lowest || range.to() < range.from() || range.to() > to) {
                throw badRanges();
            }
            ranges.add(range);
            lowest = range.to() + 1;
        }
        return ranges;
    }

    private static InputException badRanges() {
        return new InputException("\"ranges\" must list rising pairs [first, last] between \"from\" and \"to\".");
    }

    long seq() {
        return seq(fields.get("seq"), "seq");
    }

    int offset() {
        return count("offset", 0, 0);
    }

    int lines() {
        return count("lines", 1, RecentLog.MAX_LINES);
    }

    private int count(String name, int least, int fallback) {
        return fields.get(name) == null
                ? fallback
                : (int) Math.min(Integer.MAX_VALUE, whole(fields.get(name), name, least));
    }

    private static long seq(@Nullable Object value, String name) {
        return whole(value, name, 1);
    }

    private static long whole(@Nullable Object value, String name, long least) {
        Long number = Json.wholeNumber(value);
        if (number == null || number < least) {
            throw new InputException("\"" + name + "\" must be a whole number from " + least + ".");
        }
        return number;
    }
}
