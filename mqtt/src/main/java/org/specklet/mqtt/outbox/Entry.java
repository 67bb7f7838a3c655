package org.specklet.mqtt.outbox;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * One record of the log. On disk: CRC-32C of the rest, payload length, kind, seq, payload.
 *
 * @param seq the result's; for other kinds, the highest that the log had accounted for
 * @param end the position in the log after this entry
 */
public record Entry(Kind kind, long seq, byte[] payload, long end) {
    static final int HEAD_BYTES = 2 * Integer.BYTES + 1 + Long.BYTES;

    /** What the payload is. */
    public enum Kind {
        /** The format and its version, first in each segment. */
        HEADER('H'),
        RESULT('R'),
        SUMMARY('S'),
        /** A {@link Gap}. */
        GAP('G');

        private static final List<Kind> ALL = List.of(values());

        private final byte code;

        Kind(char code) {
            this.code = (byte) code;
        }

        static @Nullable Kind of(byte code) {
            for (Kind kind : ALL) {
                if (kind.code == code) {
                    return kind;
                }
            }
            return null;
        }
    }

    /** Whether this is what the outbox's depth counts. */
    public boolean holdsResults() {
        return kind == Kind.RESULT || kind == Kind.SUMMARY;
    }

    static byte[] encode(Kind kind, long seq, byte[] payload) {
        ByteBuffer frame = ByteBuffer.allocate(HEAD_BYTES + payload.length);
        frame.putInt(0).putInt(payload.length).put(kind.code).putLong(seq).put(payload);
        return frame.putInt(0, checksum(frame.array())).array();
    }

    static int checksum(byte[] frame) {
        CRC32C checksum = new CRC32C();
        checksum.update(frame, Integer.BYTES, frame.length - Integer.BYTES);
        return (int) checksum.getValue();
    }
}
