package org.specklet.station.demo;

import io.moquette.broker.Server;
import io.moquette.broker.config.MemoryConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Properties;
import org.specklet.core.JobException;

/** A broker in this process, for the demo and for tests. It listens on loopback alone, and stores nothing. */
public final class EmbeddedBroker implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";

    static {
        // Netty would use sun.misc.Unsafe, of which Java 24 and later warn.
        System.setProperty("io.netty.noUnsafe", "true");
    }

    private final Server server;

    private final int port;

    private EmbeddedBroker(Server server, int port) {
        this.server = server;
        this.port = port;
    }

    /** On a free port. */
    public static EmbeddedBroker start() {
        // Moquette can pick a port itself, but asking it which races with the thread that notes it.
        return start(freePort());
    }

    /** A port of loopback that nothing listens on just now. */
    public static int freePort() {
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        } catch (IOException e) {
            throw new JobException("The embedded broker finds no free port (" + e.getMessage() + ").", e);
        }
    }

    public static EmbeddedBroker start(int port) {
        Properties settings = new Properties();
        settings.setProperty("host", LOOPBACK);
        settings.setProperty("port", Integer.toString(port));
        settings.setProperty("websocket_port", "disabled");
        settings.setProperty("persistence_enabled", "false");
        // Moquette reports its use to its makers, and writes an id to disk for that, unless told not to.
        settings.setProperty("telemetry_enabled", "false");
        settings.setProperty("buffer_flush_millis", "immediate");
        settings.setProperty("netty.mqtt.message_size", Integer.toString(64 << 20));
        Server server = new Server();
        try {
            server.startServer(new MemoryConfig(settings));
        } catch (IOException | RuntimeException e) {
            throw new JobException("The embedded broker cannot start (" + e.getMessage() + ").", e);
        }
        return new EmbeddedBroker(server, port);
    }

    public String uri() {
        return "tcp://" + LOOPBACK + ":" + port;
    }

    @Override
    public void close() {
        server.stopServer();
    }
}
