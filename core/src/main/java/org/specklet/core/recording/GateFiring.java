package org.specklet.core.recording;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A gate that a result raised.
 *
 * @param time when the pin goes high; null if the result came after its object had gone by
 */
public record GateFiring(int pin, @Nullable Instant time) {
    private static final int BYTES = 1 + Long.BYTES;
    private static final long NO_TIME = Long.MIN_VALUE;

    /** A count, then each pin and its time. Nothing at all for no firings. */
    static byte[] encode(List<GateFiring> firings) {
        if (firings.isEmpty()) {
            return new byte[0];
        }
        byte[] bytes = new byte[1 + firings.size() * BYTES];
        ByteBuffer buffer = RecordingFormat.littleEndian(bytes).put((byte) firings.size());
        firings.forEach(firing ->
                buffer.put((byte) firing.pin).putLong(firing.time == null ? NO_TIME : firing.time.toEpochMilli()));
        return bytes;
    }

    static List<GateFiring> decode(ByteBuffer buffer) {
        List<GateFiring> firings = new ArrayList<>();
        for (int left = buffer.get(); left > 0; left--) {
            int pin = buffer.get();
            long millis = buffer.getLong();
            firings.add(new GateFiring(pin, millis == NO_TIME ? null : Instant.ofEpochMilli(millis)));
        }
        return firings;
    }
}
