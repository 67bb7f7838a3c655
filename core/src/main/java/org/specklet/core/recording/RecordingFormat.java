package org.specklet.core.recording;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import org.specklet.core.store.Archive;

/** A recording is a magic word, a version, then blocks: type, length, the CRC-32 of those two, content, its CRC-32. */
final class RecordingFormat {
    static final byte[] MAGIC = "SPECKREC".getBytes(US_ASCII);
    static final int VERSION = 3;
    static final int PREAMBLE_BYTES = MAGIC.length + Integer.BYTES;
    static final int HEAD_BYTES = 1 + 2 * Integer.BYTES;
    static final byte SETUP = 'S';
    static final byte CYCLE = 'C';
    static final byte GATED_CYCLE = 'G';
    static final Archive SETUP_ARCHIVE = new Archive("setup", VERSION);

    private RecordingFormat() {}

    static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
