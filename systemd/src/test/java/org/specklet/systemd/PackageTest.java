package org.specklet.systemd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.specklet.station.demo.EmbeddedBroker;

@Tag("system")
class PackageTest extends Unpacked {
    @Test
    void lintianFindsNoError() throws Exception {
        assertThat(finish(command("lintian", "--fail-on", "error", DEB))).doesNotContain("E: ");
    }

    @Test
    void systemdAcceptsTheUnit() throws Exception {
        Path unit = folder.resolve("specklet.service");
        Files.writeString(
                unit,
                Files.readString(installed("/lib/systemd/system/specklet.service"))
                        .replace("=/usr/bin/", "=" + installed("/usr/bin") + "/"));
        assertThat(finish(command("systemd-analyze", "verify", "--man=no", unit).redirectErrorStream(true)))
                .doesNotContain("specklet");
        assertThat(installed("/usr/lib/modules-load.d/specklet.conf")).content().containsPattern("(?m)^i2c-dev$");
        assertThat(installed("/usr/share/man/man1/specklet.1.gz")).isNotEmptyFile();
        assertThat(installed("/usr/share/bash-completion/completions/specklet"))
                .content()
                .contains("--exposures");
        assertThat(finish(command("dpkg-deb", "--info", DEB, "conffiles"))).contains("/etc/specklet/specklet.toml");
    }

    @Test
    void aFirstInstallGivesTheConfigAnIdOfItsOwnThatThenStays() throws Exception {
        Path config = installed("/etc/specklet/specklet.toml");
        finish(command(installed("/usr/share/specklet/name-device"), config));
        String named = Files.readString(config);
        assertThat(named).containsPattern("(?m)^id = \"specklet-[0-9a-f]{6}\"$");
        finish(command(installed("/usr/share/specklet/name-device"), config));
        assertThat(config).hasContent(named);
    }

    @Test
    void theStationsUnitRunsTheCollectorWhichTheDevicesPackageLacks() throws Exception {
        assertThat(installed("/usr/share/specklet/lib").toFile().list())
                .noneMatch(jar -> jar.matches("(sqlite|netty|moquette).*"));
        assertThat(start(specklet("demo")).waitFor()).isEqualTo(2);
        assertThat(log()).contains("comes with the package specklet-station");
        Path station = Path.of(System.getProperty("specklet.station.deb"));
        finish(command("dpkg-deb", "-x", station, installed("")));
        Path unit = installed("/lib/systemd/system/specklet-collect.service");
        edit(unit, "=/usr/bin/", "=" + installed("/usr/bin") + "/");
        assertThat(finish(command("systemd-analyze", "verify", "--man=no", unit).redirectErrorStream(true)))
                .doesNotContain("specklet");

        String arguments = Files.readString(unit).replaceFirst("(?s).*\nExecStart=\\S+ ([^\n]*).*", "$1");
        Files.createDirectories(installed("/var/lib/specklet-station"));
        // With no broker at the address, it still opens its database and its page.
        Process collector = start(specklet(arguments.replace(" /", " " + installed("") + "/")
                + " --broker tcp://127.0.0.1:" + EmbeddedBroker.freePort()));
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(log()).contains("The fleet page is at"));
        collector.destroy();
        assertThat(collector.waitFor()).isEqualTo(143);
        assertThat(installed("/var/lib/specklet-station/fleet.sqlite")).isNotEmptyFile();
        assertThat(installed("/var/lib/specklet-station/fleet.sqlite-wal"))
                .as("it closed cleanly")
                .doesNotExist();
    }

    @Test
    void theServiceSaysItIsReadyFeedsItsWatchdogAndStopsOnASignal() throws Exception {
        trainDigits();
        Path heard = folder.resolve("heard");
        start(command(
                        "perl",
                        "-MSocket",
                        "-e",
                        "socket(S, AF_UNIX, SOCK_DGRAM, 0); bind(S, pack_sockaddr_un('notify')); $| = 1; print \"$_\\n\" while defined recv(S, $_, 999, 0)")
                .redirectOutput(heard.toFile()));
        await().until(() -> Files.exists(folder.resolve("notify")));
        ProcessBuilder service = specklet("run --config bench.toml --model digits.model");
        service.environment()
                .putAll(Map.of("NOTIFY_SOCKET", folder.resolve("notify").toString(), "WATCHDOG_USEC", "400000"));
        Process device = start(service);
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(
                        () -> assertThat(Files.readAllLines(heard)).startsWith("READY=1", "WATCHDOG=1", "WATCHDOG=1"));
        device.destroy();
        assertThat(device.waitFor()).isEqualTo(143);
        await().untilAsserted(() -> assertThat(Files.readAllLines(heard)).endsWith("STOPPING=1"));
        assertThat(rightDigits(
                        finish(specklet("run --config bench.toml --model digits.model --inputs test.csv --print"))))
                .isGreaterThan(26);
    }
}
