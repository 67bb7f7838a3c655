package org.specklet.endtoend;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.specklet.station.demo.EmbeddedBroker;

/** Debian's broker, on loopback. */
public final class Mosquitto implements AutoCloseable {
    public final int port = EmbeddedBroker.freePort();

    private final Path config;
    private Process process;

    public Mosquitto(Path folder, String... settings) throws IOException {
        config = folder.resolve("mosquitto-" + port + ".conf");
        Files.writeString(
                config,
                "user " + System.getProperty("user.name")
                        + "\nmax_queued_messages 1000000\nset_tcp_nodelay true\nlistener "
                        + port + " 127.0.0.1\n"
                        + (settings.length == 0 ? "allow_anonymous true" : String.join("\n", settings)) + "\n");
        start();
    }

    public String uri() {
        return "tcp://127.0.0.1:" + port;
    }

    public void start() throws IOException {
        process = new ProcessBuilder("/usr/sbin/mosquitto", "-c", config.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        await().pollInterval(Duration.ofMillis(10))
                .ignoreExceptions()
                .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
    }

    /** As by kill -9. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
