package org.specklet.endtoend.fleet;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.specklet.core.Threads;

/** A link to a broker that can be cut or stalled. */
final class BreakableLink implements AutoCloseable {
    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private volatile boolean stalled;

    BreakableLink(int brokerPort) throws IOException {
        Threads.start("link", () -> accept(brokerPort));
    }

    String uri() {
        return "tcp://127.0.0.1:" + server.getLocalPort();
    }

    private void accept(int brokerPort) {
        while (!server.isClosed()) {
            Socket client = null;
            try {
                client = server.accept();
                connect(client, new Socket(InetAddress.getLoopbackAddress(), brokerPort));
            } catch (IOException e) {
                shut(client);
            }
        }
    }

    private void connect(Socket client, Socket broker) throws IOException {
        client.setTcpNoDelay(true);
        broker.setTcpNoDelay(true);
        sockets.addAll(List.of(client, broker));
        Threads.start("link-up", () -> pump(client, broker));
        Threads.start("link-down", () -> pump(broker, client));
    }

    private void pump(Socket from, Socket to) {
        try {
            InputStream in = from.getInputStream();
            byte[] bytes = new byte[8192];
            for (int count; (count = in.read(bytes)) > 0; ) {
                if (stalled) {
                    in.transferTo(OutputStream.nullOutputStream());
                } else {
                    to.getOutputStream().write(bytes, 0, count);
                }
            }
        } catch (IOException gone) {
            // The other direction has ended, or the link was cut.
        } finally {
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
