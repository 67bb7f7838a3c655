package org.specklet.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tinylog.Logger;

/**
 * A second, publish-only connection over MQTT 5, for the two things that MQTT 3 does not tell: the broker's limits, and
 * whether it passed a message on. For one thread; any may close it.
 */
final class Mqtt5Probe implements AutoCloseable {
    private static final int CONNECT = 0x10;
    private static final int CONNACK = 0x20;
    private static final int PUBLISH_QOS_1 = 0x32;
    private static final int PUBACK = 0x40;
    private static final int DISCONNECT = 0xE0;
    private static final int VERSION = 5;
    private static final int CLEAN_START = 0x02;
    private static final int HAS_PASSWORD = 0x40;
    private static final int HAS_USERNAME = 0x80;
    private static final int NO_PROPERTIES = 0;
    private static final int MAX_ANSWER_BYTES = 64 << 10;

    private static final int FIRST_FAILURE_CODE = 0x80;
    private static final int PACKET_TOO_LARGE = 0x95;

    private static final int SESSION_EXPIRY = 0x11;
    private static final int SERVER_KEEP_ALIVE = 0x13;
    private static final int RECEIVE_MAXIMUM = 0x21;
    private static final int TOPIC_ALIAS_MAXIMUM = 0x22;
    private static final int MAXIMUM_QOS = 0x24;
    private static final int RETAIN_AVAILABLE = 0x25;
    private static final int USER_PROPERTY = 0x26;
    private static final int MAXIMUM_PACKET_SIZE = 0x27;
    private static final int WILDCARDS_AVAILABLE = 0x28;
    private static final int SUBSCRIPTION_IDS_AVAILABLE = 0x29;
    private static final int SHARING_AVAILABLE = 0x2A;

    /** What the broker said of a message. */
    enum Verdict {
        ACCEPTED,
        DENIED,
        TOO_LARGE,
        /** It does not speak MQTT 5, or would not let the probe in. */
        UNKNOWN
    }

    private final Broker broker;
    private final Socket raw = new Socket();
    /** Null unless the broker has let the probe in. */
    private @Nullable Socket socket;

    private BrokerLimits limits = BrokerLimits.NONE;
    private int maxInFlight = Character.MAX_VALUE;

    Mqtt5Probe(Broker broker) {
        this.broker = broker;
    }

    /** Throws only if the broker cannot be reached at all. The probe has an id of its own, so it displaces nobody. */
    void open(String clientId) throws IOException {
        Socket connected = broker.connect(raw);
        try {
            connected.getOutputStream().write(connectPacket(clientId + "-probe"));
            DataInputStream in = new DataInputStream(connected.getInputStream());
            if (in.readUnsignedByte() == CONNACK) {
                DataInputStream answer = body(in);
                answer.skipNBytes(1);
                if (answer.readUnsignedByte() == 0) {
                    readProperties(body(answer));
                    socket = connected;
                }
            }
        } catch (IOException e) {
            Logger.debug("No MQTT 5 at {}: {}", broker, e.toString());
        }
    }

    boolean isOpen() {
        return socket != null;
    }

    BrokerLimits limits() {
        return limits;
    }

    private byte[] connectPacket(String clientId) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream body = new DataOutputStream(bytes);
        writeText(body, "MQTT");
        body.write(VERSION);
        body.write(CLEAN_START
                | (broker.username() == null ? 0 : HAS_USERNAME)
                | (broker.password() == null ? 0 : HAS_PASSWORD));
        body.writeShort((int) broker.keepAlive().toSeconds());
        body.write(NO_PROPERTIES);
        for (String text : Arrays.asList(clientId, broker.username(), broker.password())) {
            if (text != null) {
                writeText(body, text);
            }
        }
        return packet(CONNECT, bytes.toByteArray());
    }

    private void readProperties(DataInputStream in) throws IOException {
        int maxPacketBytes = Integer.MAX_VALUE;
        boolean retains = true;
        Duration keepAlive = null;
        while (in.available() > 0) {
            switch (in.readUnsignedByte()) {
                case MAXIMUM_PACKET_SIZE ->
                    maxPacketBytes = (int) Math.min(Integer.MAX_VALUE, Integer.toUnsignedLong(in.readInt()));
                case RETAIN_AVAILABLE -> retains = in.readBoolean();
                case SERVER_KEEP_ALIVE -> keepAlive = Duration.ofSeconds(in.readUnsignedShort());
                case RECEIVE_MAXIMUM -> maxInFlight = Math.max(1, in.readUnsignedShort());
                case MAXIMUM_QOS, WILDCARDS_AVAILABLE, SUBSCRIPTION_IDS_AVAILABLE, SHARING_AVAILABLE ->
                    in.skipNBytes(1);
                case TOPIC_ALIAS_MAXIMUM -> in.skipNBytes(Short.BYTES);
                case SESSION_EXPIRY -> in.skipNBytes(Integer.BYTES);
                case USER_PROPERTY -> {
                    in.skipNBytes(in.readUnsignedShort());
                    in.skipNBytes(in.readUnsignedShort());
                }
                default -> in.skipNBytes(in.readUnsignedShort()); // All the others are text.
            }
        }
        boolean shorter = keepAlive != null && !keepAlive.isZero() && keepAlive.compareTo(broker.keepAlive()) < 0;
        limits = new BrokerLimits(maxPacketBytes, retains, shorter ? keepAlive : null);
    }

    /** Publishes the messages in order, and gives a verdict on each. */
    List<Verdict> publish(List<Message> messages) throws IOException {
        Verdict[] verdicts = new Verdict[messages.size()];
        Arrays.fill(verdicts, Verdict.UNKNOWN);
        for (int first = 0; socket != null && first < verdicts.length; first += maxInFlight) {
            exchange(socket, messages, first, Math.min(verdicts.length, first + maxInFlight), verdicts);
        }
        return List.of(verdicts);
    }

    /** A message's packet id is its index plus one. */
    private void exchange(Socket open, List<Message> messages, int first, int end, Verdict[] verdicts)
            throws IOException {
        ByteArrayOutputStream packets = new ByteArrayOutputStream();
        for (int index = first; index < end; index++) {
            packets.write(publishPacket(messages.get(index), index + 1));
        }
        packets.writeTo(open.getOutputStream());
        DataInputStream in = new DataInputStream(new BufferedInputStream(open.getInputStream()));
        for (int answered = first; answered < end; answered++) {
            int type = in.readUnsignedByte();
            DataInputStream answer = body(in);
            if (type != PUBACK) {
                // Some brokers refuse a message by disconnecting, with the reason.
                verdicts[answered] = answer.read() == PACKET_TOO_LARGE ? Verdict.TOO_LARGE : Verdict.DENIED;
                socket = null;
                return;
            }
            int index = answer.readUnsignedShort() - 1;
            if (index < first || index >= end) {
                throw new ProtocolException("it does not speak MQTT");
            }
            verdicts[index] = verdict(answer.read());
        }
    }

    /** A success may leave its code out, which reads as -1. */
    private static Verdict verdict(int reasonCode) {
        if (reasonCode < FIRST_FAILURE_CODE) {
            return Verdict.ACCEPTED;
        }
        return reasonCode == PACKET_TOO_LARGE ? Verdict.TOO_LARGE : Verdict.DENIED;
    }

    private static byte[] publishPacket(Message message, int packetId) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream body = new DataOutputStream(bytes);
        writeText(body, message.topic());
        body.writeShort(packetId);
        body.write(NO_PROPERTIES);
        body.write(message.payload());
        return packet(PUBLISH_QOS_1, bytes.toByteArray());
    }

    /** Reads a length, and that many bytes. */
    private static DataInputStream body(DataInputStream in) throws IOException {
        int length = InboundStream.readLength(in);
        if (length > MAX_ANSWER_BYTES) {
            throw new ProtocolException("it does not speak MQTT");
        }
        return new DataInputStream(new ByteArrayInputStream(in.readNBytes(length)));
    }

    private static void writeText(DataOutputStream out, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeShort(bytes.length);
        out.write(bytes);
    }

    static byte[] packet(int type, byte[] body) {
        ByteArrayOutputStream packet = new ByteArrayOutputStream();
        packet.write(type);
        int length = body.length;
        for (; length >= 0x80; length >>= 7) {
            packet.write(length | 0x80);
        }
        packet.write(length);
        packet.writeBytes(body);
        return packet.toByteArray();
    }

    /** Leaves politely, so that the broker logs no error. */
    void disconnect() throws IOException {
        try (raw) {
            if (socket != null) {
                socket.getOutputStream().write(packet(DISCONNECT, new byte[0]));
            }
        } finally {
            socket = null;
        }
    }

    @Override
    public void close() throws IOException {
        raw.close();
    }
}
