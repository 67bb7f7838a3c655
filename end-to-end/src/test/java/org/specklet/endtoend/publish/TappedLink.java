package org.specklet.endtoend.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import org.specklet.core.Threads;

/** A link to a broker that can be cut or stalled. It reads the packets that pass, as a witness of what was acknowledged. */
final class TappedLink implements AutoCloseable {
    private static final int PUBLISH = 3;
    private static final int PUBACK = 4;

    /** Results in the order that they went to the broker, repeats included. */
    final Queue<String> forwarded = new ConcurrentLinkedQueue<>();

    final Set<String> acknowledged = ConcurrentHashMap.newKeySet();

    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private volatile boolean stalled;

    TappedLink(int brokerPort) throws IOException {
        Threads.start("tap", () -> accept(brokerPort));
    }

    String uri() {
        return "tcp://127.0.0.1:" + server.getLocalPort();
    }

    private void accept(int brokerPort) {
        while (!server.isClosed()) {
            Socket device = null;
            try {
                device = server.accept();
                connect(device, new Socket(InetAddress.getLoopbackAddress(), brokerPort));
            } catch (IOException e) {
                shut(device);
            }
        }
    }

    private void connect(Socket device, Socket broker) throws IOException {
        device.setTcpNoDelay(true);
        broker.setTcpNoDelay(true);
        sockets.addAll(List.of(device, broker));
        Map<Character, String> inFlight = new ConcurrentHashMap<>();
        Threads.start(
                "tap-up",
                () -> pump(device, broker, (flags, body) -> {
                    if (flags >> 4 == PUBLISH
                            && body.getChar(0) > 0
                            && UTF_8.decode(body.slice(2, body.getChar(0)))
                                    .toString()
                                    .endsWith("/result")) {
                        String result = UTF_8.decode(
                                        body.slice(body.getChar(0) + 4, body.limit() - body.getChar(0) - 4))
                                .toString();
                        inFlight.put(body.getChar(2 + body.getChar(0)), result);
                        forwarded.add(result);
                    }
                }));
        Threads.start(
                "tap-down",
                () -> pump(broker, device, (flags, body) -> {
                    if (flags >> 4 == PUBACK) {
                        Optional.ofNullable(inFlight.remove(body.getChar(0))).ifPresent(acknowledged::add);
                    }
                }));
    }

    private void pump(Socket from, Socket to, BiConsumer<Integer, ByteBuffer> witness) {
        try {
            DataInputStream in = new DataInputStream(new BufferedInputStream(from.getInputStream()));
            while (true) {
                ByteArrayOutputStream packet = new ByteArrayOutputStream();
                int flags = in.readUnsignedByte();
                packet.write(flags);
                int length = 0;
                for (int shift = 0, digit = 0x80; digit >= 0x80; shift += 7) {
                    digit = in.readUnsignedByte();
                    packet.write(digit);
                    length |= (digit & 0x7F) << shift;
                }
                byte[] body = new byte[length];
                in.readFully(body);
                packet.write(body);
                if (stalled) {
                    in.transferTo(OutputStream.nullOutputStream());
                    throw new EOFException();
                }
                witness.accept(flags, ByteBuffer.wrap(body));
                packet.writeTo(to.getOutputStream());
            }
        } catch (IOException e) {
            shut(from);
            shut(to);
        }
    }

    /** A connection that meets the stall stays open and silent until its other end gives up. */
    void stall(boolean on) {
        stalled = on;
    }

    void cut() {
        sockets.forEach(this::shut);
    }

    private void shut(Socket socket) {
        try (socket) {
            sockets.removeIf(open -> open.equals(socket));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        cut();
    }
}
