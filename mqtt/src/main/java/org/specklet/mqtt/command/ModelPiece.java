package org.specklet.mqtt.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;

/**
 * A part of a model file, small enough for any broker. On the wire, big-endian: "SPKPIECE", the version, the transfer,
 * the SHA-256 and size of the whole file, the offset, the data, and the CRC-32C of all that.
 *
 * @param transfer chosen at random by the sender, so that it can tell the replies that are meant for it
 */
public record ModelPiece(long transfer, byte[] sha256, int fileBytes, int offset, byte[] data) {
    private static final byte[] MAGIC = "SPKPIECE".getBytes(UTF_8);
    private static final byte VERSION = 1;
    private static final int SHA256_BYTES = 32;

    public static final int OVERHEAD_BYTES = MAGIC.length + 1 + Long.BYTES + SHA256_BYTES + 3 * Integer.BYTES;
    /** With its header and topic, a piece stays under AWS IoT's 128 kB. */
    public static final int MAX_DATA_BYTES = 120_000;

    /** The id in the reply to this piece. */
    public String id() {
        return HexFormat.of().toHexDigits(transfer) + "@" + offset;
    }

    public static byte[] sha256(byte[] file) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(file);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    public byte[] encode() {
        ByteBuffer bytes = ByteBuffer.allocate(OVERHEAD_BYTES + data.length);
        bytes.put(MAGIC)
                .put(VERSION)
                .putLong(transfer)
                .put(sha256)
                .putInt(fileBytes)
                .putInt(offset)
                .put(data);
        return bytes.putInt(checksum(bytes.array())).array();
    }

    /** Null if the payload is no piece, and so may be a whole model. */
    public static @Nullable ModelPiece decode(byte[] payload) {
        if (payload.length < OVERHEAD_BYTES || !Arrays.equals(payload, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
            return null;
        }
        ByteBuffer bytes = ByteBuffer.wrap(payload).position(MAGIC.length);
        if (bytes.getInt(payload.length - Integer.BYTES) != checksum(payload)) {
            throw new InputException("A piece of the model is damaged. Send it again.");
        }
        if (bytes.get() != VERSION) {
            throw new InputException("The piece is from a later specklet. Upgrade this device.");
        }
        long transfer = bytes.getLong();
        byte[] sha256 = new byte[SHA256_BYTES];
        int fileBytes = bytes.get(sha256).getInt();
        int offset = bytes.getInt();
        byte[] data = new byte[payload.length - OVERHEAD_BYTES];
        bytes.get(data);
        return new ModelPiece(transfer, sha256, fileBytes, offset, data);
    }

    private static int checksum(byte[] payload) {
        CRC32C checksum = new CRC32C();
        checksum.update(payload, 0, payload.length - Integer.BYTES);
        return (int) checksum.getValue();
    }
}
