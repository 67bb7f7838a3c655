package org.specklet.core.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Reason;
import org.specklet.core.pattern.Pattern;

/**
 * One input's raw readings: all that its result was made from.
 *
 * @param pattern the input, if it is known
 * @param label the true class, if it is known
 * @param readings those of the plan's first exposures: all, unless a classifier was sure sooner; empty if a fault cut the cycle short
 * @param inverseLightLevel the factor that brings the readings back to the laser power of the setup's probes
 * @param withheld why the readings must not become a label; null if they may
 * @param gates those that its result raised
 */
public record Cycle(
        long seq,
        long epochMillis,
        @Nullable Pattern pattern,
        @Nullable String label,
        @Nullable String group,
        float[] readings,
        float inverseLightLevel,
        @Nullable Reason withheld,
        @Nullable String detail,
        List<GateFiring> gates) {
    /** A cycle that raised no gate. */
    public Cycle(
            long seq,
            long epochMillis,
            @Nullable Pattern pattern,
            @Nullable String label,
            @Nullable String group,
            float[] readings,
            float inverseLightLevel,
            @Nullable Reason withheld,
            @Nullable String detail) {
        this(seq, epochMillis, pattern, label, group, readings, inverseLightLevel, withheld, detail, List.of());
    }

    byte blockType() {
        return gates.isEmpty() ? RecordingFormat.CYCLE : RecordingFormat.GATED_CYCLE;
    }

    byte[] encode() {
        byte[] values = pattern == null ? new byte[0] : pattern.toArray();
        List<byte[]> fields = List.of(
                values, utf8(label), utf8(group), utf8(withheld == null ? null : withheld.wireName()), utf8(detail));
        int fieldBytes =
                fields.stream().mapToInt(field -> Integer.BYTES + field.length).sum();
        byte[] firings = GateFiring.encode(gates);
        byte[] bytes =
                new byte[firings.length + 2 * Long.BYTES + Float.BYTES + fieldBytes + readings.length * Float.BYTES];
        ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        buffer.put(firings).putLong(seq).putLong(epochMillis).putFloat(inverseLightLevel);
        fields.forEach(field -> buffer.putInt(field.length).put(field));
        buffer.asFloatBuffer().put(readings);
        return bytes;
    }

    static Cycle decode(byte blockType, byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        List<GateFiring> gates = blockType == RecordingFormat.GATED_CYCLE ? GateFiring.decode(buffer) : List.of();
        long seq = buffer.getLong();
        long epochMillis = buffer.getLong();
        float inverseLightLevel = buffer.getFloat();
        byte[] values = field(buffer);
        String label = text(buffer);
        String group = text(buffer);
        String withheld = text(buffer);
        String detail = text(buffer);
        float[] readings = new float[buffer.remaining() / Float.BYTES];
        buffer.asFloatBuffer().get(readings);
        return new Cycle(
                seq,
                epochMillis,
                values.length == 0 ? null : Pattern.of(values),
                label,
                group,
                readings,
                inverseLightLevel,
                withheld == null ? null : Reason.valueOf(withheld.toUpperCase(Locale.ROOT)),
                detail,
                gates);
    }

    private static byte[] utf8(@Nullable String text) {
        return text == null ? new byte[0] : text.getBytes(UTF_8);
    }

    private static byte[] field(ByteBuffer buffer) {
        int length = buffer.getInt();
        if (length < 0 || length > buffer.remaining()) {
            throw new IllegalArgumentException("a field overruns its block");
        }
        byte[] field = new byte[length];
        buffer.get(field);
        return field;
    }

    private static @Nullable String text(ByteBuffer buffer) {
        byte[] field = field(buffer);
        return field.length == 0 ? null : new String(field, UTF_8);
    }

    public Cycle withLabel(@Nullable String newLabel, @Nullable String newGroup) {
        return new Cycle(
                seq, epochMillis, pattern, newLabel, newGroup, readings, inverseLightLevel, withheld, detail, gates);
    }

    /** The same input with other readings, which need no light scale. */
    public Cycle withReadings(float[] scaled) {
        return new Cycle(seq, epochMillis, pattern, label, group, scaled, 1, null, null);
    }
}
