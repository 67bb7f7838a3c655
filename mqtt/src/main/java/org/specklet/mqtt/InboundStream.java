package org.specklet.mqtt;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.nio.charset.StandardCharsets;
import org.tinylog.Logger;

/**
 * The bytes from the broker, less its PUBLISH packets, which go to a listener instead. Paho would allocate whatever
 * length such a packet claims, up to 256 MB, and queue ten of them. A listener that subscribes at QoS 1 acknowledges by itself.
 */
final class InboundStream extends InputStream {
    private static final int PUBLISH = 3;
    /** All other packets are acknowledgements of a few bytes. */
    private static final int MAX_CONTROL_BYTES = 127;

    private final DataInputStream in;
    private final Arrival.Listener listener;
    private ByteArrayInputStream packet = new ByteArrayInputStream(new byte[0]);

    InboundStream(InputStream in, Arrival.Listener listener) {
        this.in = new DataInputStream(new BufferedInputStream(in));
        this.listener = listener;
    }

    @Override
    public int read() throws IOException {
        fill();
        return packet.read();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        fill();
        return packet.read(into, offset, length);
    }

    private void fill() throws IOException {
        while (packet.available() == 0) {
            int flags = in.readUnsignedByte();
            int length = readLength(in);
            if (flags >> 4 == PUBLISH) {
                divert(flags, length);
            } else if (length > MAX_CONTROL_BYTES) {
                throw new ProtocolException("it does not speak MQTT");
            } else {
                byte[] bytes = new byte[2 + length];
                bytes[0] = (byte) flags;
                bytes[1] = (byte) length;
                in.readFully(bytes, 2, length);
                packet = new ByteArrayInputStream(bytes);
            }
        }
    }

    /** MQTT's length field: up to four bytes of seven bits, the lowest first. */
    static int readLength(DataInputStream in) throws IOException {
        int length = 0;
        for (int shift = 0; shift < 28; shift += 7) {
            int digit = in.readUnsignedByte();
            length |= (digit & 0x7F) << shift;
            if (digit < 0x80) {
                return length;
            }
        }
        throw new ProtocolException("it does not speak MQTT");
    }

    private void divert(int flags, int length) throws IOException {
        byte[] topic = new byte[in.readUnsignedShort()];
        int packetIdBytes = (flags & 0b110) == 0 ? 0 : 2;
        int size = length - 2 - topic.length - packetIdBytes;
        if (size < 0) {
            throw new ProtocolException("it does not speak MQTT");
        }
        in.readFully(topic);
        int packetId = packetIdBytes == 0 ? 0 : in.readUnsignedShort();
        Payload payload = new Payload(size);
        try {
            listener.arrived(
                    new Arrival(new String(topic, StandardCharsets.UTF_8), (flags & 1) != 0, packetId, size, payload));
        } catch (RuntimeException e) {
            Logger.error(e, "A message could not be handled");
        }
        in.skipNBytes(payload.left);
    }

    /** Ends where the packet does. */
    private final class Payload extends InputStream {
        private int left;

        Payload(int size) {
            left = size;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (left == 0) {
                return length == 0 ? 0 : -1;
            }
            int step = Math.min(length, left);
            in.readFully(into, offset, step);
            left -= step;
            return step;
        }
    }
}
