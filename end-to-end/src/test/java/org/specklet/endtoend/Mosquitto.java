package org.specklet.endtoend;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.specklet.station.demo.EmbeddedBroker;

/** Debian's broker, on loopback, with its stock settings but for those given. */
public final class Mosquitto implements AutoCloseable {
    public final int port = EmbeddedBroker.freePort();

    private final Path config;
    private final Path log;
    private Process process;

    public Mosquitto(Path folder, String... settings) throws IOException {
        config = folder.resolve("mosquitto-" + port + ".conf");
        log = folder.resolve("mosquitto-" + port + ".log");
        Files.writeString(
                config,
                "user " + System.getProperty("user.name")
                        + "\nlistener "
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
                .redirectOutput(log.toFile())
                .start();
        await().pollInterval(Duration.ofMillis(10))
                .ignoreExceptions()
                .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
    }

    /** Has it read its ACL again, and returns once it has. */
    public void reload() throws IOException, InterruptedException {
        long before = reloads();
        new ProcessBuilder("sh", "-c", "kill -HUP " + process.pid()).start().waitFor();
        await().pollInterval(Duration.ofMillis(10)).until(() -> reloads() > before);
    }

    private long reloads() throws IOException {
        return Files.readAllLines(log).stream()
                .filter(line -> line.contains("Reloading config"))
                .count();
    }

    /** As by kill -9. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
