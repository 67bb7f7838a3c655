package org.specklet.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.specklet.station.demo.EmbeddedBroker;

/** Debian's mosquitto on a free port of loopback. */
final class LocalBroker implements AutoCloseable {
    private final int port = EmbeddedBroker.freePort();
    private final Process process;

    LocalBroker(Path folder, String... settings) throws IOException, InterruptedException {
        Path config = Files.writeString(
                folder.resolve("mosquitto.conf"),
                "set_tcp_nodelay true\nlistener " + port + " 127.0.0.1\nallow_anonymous true\n"
                        + String.join("\n", settings) + "\n");
        process = new ProcessBuilder("/usr/sbin/mosquitto", "-c", config.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        Thread.sleep(300);
    }

    String uri() {
        return "tcp://127.0.0.1:" + port;
    }

    @Override
    public void close() {
        process.destroy();
    }
}
