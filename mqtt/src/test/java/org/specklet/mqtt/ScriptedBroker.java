package org.specklet.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.specklet.core.Threads;

/** A broker of MQTT 3.1.1 alone, on loopback, whose faults a test chooses. Filters match only exactly. */
public final class ScriptedBroker implements AutoCloseable {
    private static final int CONNECT = 1;
    private static final int PUBLISH = 3;
    private static final int PUBACK = 4;
    private static final int SUBSCRIBE = 8;
    private static final int UNSUBSCRIBE = 10;
    private static final int PINGREQ = 12;
    private static final int VERSION_OFFSET = 6;

    /** What becomes of a message. */
    public enum Fate {
        PASSED,
        /** As by an ACL. */
        ACKNOWLEDGED_AND_DISCARDED,
        /** As by a rate limit. */
        IGNORED
    }

    public volatile Function<Message, Fate> fate = message -> Fate.PASSED;
    public volatile int connectReturnCode;
    public volatile boolean closesAtOnce;
    public volatile boolean silent;
    public final AtomicInteger connections = new AtomicInteger();
    public final AtomicInteger pings = new AtomicInteger();
    public final Queue<Integer> acknowledged = new ConcurrentLinkedQueue<>();

    private final Queue<Message> passed = new ConcurrentLinkedQueue<>();
    private final Map<Socket, Set<String>> subscriptions = new ConcurrentHashMap<>();
    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

    public ScriptedBroker() throws IOException {
        Threads.start("scripted-broker", this::accept);
    }

    public Broker address() {
        return address(Duration.ofSeconds(30));
    }

    public Broker address(Duration keepAlive) {
        return new Broker("127.0.0.1", server.getLocalPort(), null, null, null, keepAlive);
    }

    public List<String> passed(String topic) {
        return passed.stream()
                .filter(message -> message.topic().equals(topic))
                .map(message -> new String(message.payload(), UTF_8))
                .toList();
    }

    /** Sends a message to its subscribers, at QoS 1 if it has a packet id. */
    public void deliver(Message message, int packetId) {
        byte[] topic = message.topic().getBytes(UTF_8);
        ByteBuffer body = ByteBuffer.allocate(2 + topic.length + (packetId == 0 ? 0 : 2) + message.payload().length);
        body.putShort((short) topic.length).put(topic);
        if (packetId != 0) {
            body.putShort((short) packetId);
        }
        body.put(message.payload());
        subscriptions.forEach((socket, topics) -> {
            if (topics.contains(message.topic())) {
                send(socket, packetId == 0 ? 0x30 : 0x32, body.array());
            }
        });
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = server.accept();
                socket.setTcpNoDelay(true);
                subscriptions.put(socket, ConcurrentHashMap.newKeySet());
                Threads.start("scripted-broker", () -> serve(socket));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private void serve(Socket socket) {
        try (socket) {
            DataInputStream in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
            while (!closesAtOnce) {
                int type = in.readUnsignedByte() >> 4;
                ByteBuffer body = ByteBuffer.wrap(in.readNBytes(InboundStream.readLength(in)));
                if (!silent) {
                    answer(socket, type, body);
                }
            }
        } catch (IOException | BufferUnderflowException gone) {
            // The client has left.
        } finally {
            subscriptions.remove(socket);
        }
    }

    private void answer(Socket socket, int type, ByteBuffer body) {
        switch (type) {
            case CONNECT -> {
                boolean version3 = body.get(VERSION_OFFSET) == 4;
                connections.addAndGet(version3 ? 1 : 0);
                send(socket, 0x20, new byte[] {0, (byte) (version3 ? connectReturnCode : 1)});
            }
            case PUBLISH -> publish(socket, body);
            case PUBACK -> acknowledged.add((int) body.getChar());
            case SUBSCRIBE -> {
                byte[] id = take(body, 2);
                subscriptions.get(socket).add(new String(take(body, body.getChar()), UTF_8));
                send(socket, 0x90, new byte[] {id[0], id[1], body.get()});
            }
            case UNSUBSCRIBE -> send(socket, 0xB0, take(body, 2));
            case PINGREQ -> {
                pings.incrementAndGet();
                send(socket, 0xD0, new byte[0]);
            }
            default -> {}
        }
    }

    private void publish(Socket socket, ByteBuffer body) {
        String topic = new String(take(body, body.getChar()), UTF_8);
        byte[] id = take(body, 2);
        Message message = new Message(topic, take(body, body.remaining()), false);
        Fate chosen = fate.apply(message);
        if (chosen == Fate.PASSED) {
            passed.add(message);
            deliver(message, 0);
        }
        if (chosen != Fate.IGNORED) {
            send(socket, 0x40, id);
        }
    }

    private static byte[] take(ByteBuffer body, int count) {
        byte[] bytes = new byte[count];
        body.get(bytes);
        return bytes;
    }

    private synchronized void send(Socket socket, int type, byte[] body) {
        try {
            socket.getOutputStream().write(Mqtt5Probe.packet(type, body));
        } catch (IOException gone) {
            subscriptions.remove(socket);
        }
    }

    public void cut() throws IOException {
        for (Socket socket : subscriptions.keySet()) {
            socket.close();
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        cut();
    }
}
