package org.specklet.systemd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.specklet.station.demo.EmbeddedBroker;

/** Follows the steps of docs/field.md with the package's own config and unit, to results on a broker that wants a login. */
@Tag("system")
class FieldGuideTest extends Unpacked {
    private static final String AS_THE_SERVICE = "sudo -u specklet specklet ";
    private static final String EXEC_START = "ExecStart=/usr/bin/specklet ";

    private final int port = EmbeddedBroker.freePort();

    /** The system's folders lie inside the test's. */
    private String moved(String text) {
        return text.replace("/etc/specklet", installed("/etc/specklet").toString())
                .replace("/var/lib/specklet", folder.toString());
    }

    private List<String> commands(String file, String prefix) throws IOException {
        return Files.readAllLines(installed(file)).stream()
                .filter(line -> line.startsWith(prefix))
                .map(line -> moved(line.substring(prefix.length())))
                .toList();
    }

    /** Takes the comment marks off the tables from [mqtt] on, as the guide says. */
    private void editConfig() throws IOException {
        Path file = installed("/etc/specklet/specklet.toml");
        String config = moved(Files.readString(file)).replace("1883", String.valueOf(port));
        int tables = config.indexOf("# [mqtt]");
        Files.writeString(
                file,
                config.substring(0, tables) + config.substring(tables).replaceAll("(?m)^(# )+(?=\\[|\\w+ = )", ""));
        Files.writeString(installed("/etc/specklet/mqtt-password"), "secret\n");
    }

    private void startBroker() throws Exception {
        finish(command("mosquitto_passwd", "-b", "-c", "passwords", "specklet", "secret"));
        Files.writeString(
                folder.resolve("broker.conf"),
                "user " + System.getProperty("user.name") + "\nlistener " + port
                        + " 127.0.0.1\npassword_file passwords\n");
        start(command("/usr/sbin/mosquitto", "-c", "broker.conf"));
        await().ignoreExceptions().untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
    }

    @Test
    void theStepsLeadToLabelsOnABroker() throws Exception {
        editConfig();
        startBroker();
        StringBuilder printed = new StringBuilder();
        for (String step : commands("/usr/share/doc/specklet/docs/field.md", AS_THE_SERVICE)) {
            printed.append(finish(specklet(step)));
        }
        assertThat(printed).containsSubsequence("OK    belt", "OK    broker");

        start(specklet(
                commands("/lib/systemd/system/specklet.service", EXEC_START).get(0)));
        String results = finish(command(
                "mosquitto_sub",
                "-h",
                "127.0.0.1",
                "-p",
                port,
                "-u",
                "specklet",
                "-P",
                "secret",
                "-t",
                "specklet/+/result",
                "-C",
                2,
                "-W",
                90));

        assertThat(labels(results)).hasSize(2).containsAnyOf("coin", "washer", "pin", "cross", "beads", "chip");
    }
}
