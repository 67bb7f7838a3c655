package org.specklet.endtoend.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.specklet.app.device.DeviceState;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Sample;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.endtoend.LiveDevice;
import org.specklet.trainer.deepses.Regrouping;

class StatusPageTest extends CliTestBase {
    private static final Sample ROW = Digits.TEST.samples().get(0);

    private static Socket send(LiveDevice live, String request) throws IOException {
        Socket socket = new Socket(
                InetAddress.getLoopbackAddress(),
                URI.create(live.session.page().url()).getPort());
        socket.getOutputStream().write(request.getBytes(UTF_8));
        return socket;
    }

    private static String answer(LiveDevice live, String request, String host) throws IOException {
        try (Socket socket = send(live, request + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n")) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    @Test
    void itIsReadOnlyOnLoopbackAndServesMetrics() throws IOException {
        try (LiveDevice live = new LiveDevice(cli.config(PHOTODIODES), Digits.model())) {
            live.classify(ROW.pattern());
            assertThat(live.session.page().url()).startsWith("http://127.0.0.1:");
            String metrics = answer(live, "GET /metrics", "localhost");
            assertThat(metrics)
                    .contains("specklet_results_total{device=\"photodiodes\"} 1\n", "state=\"running\"} 1\n");
            assertThat(metrics.substring(metrics.indexOf("# HELP")).lines())
                    .allMatch(line -> line.matches("# (HELP|TYPE) specklet_\\w+ .+|specklet_\\w+\\{.*} [-0-9.E]+"));
            assertThat(answer(live, "POST /state", "localhost")).startsWith("HTTP/1.1 405");
            assertThat(answer(live, "GET /../tinylog.properties", "localhost")).startsWith("HTTP/1.1 404");
            assertThat(answer(live, "GET /state", "rebound.example")).startsWith("HTTP/1.1 403");
        }
    }

    @Test
    void stalledBrowsersNeverHoldTheBenchUp() throws IOException {
        try (LiveDevice live = new LiveDevice(cli.config(PHOTODIODES), Digits.model())) {
            List<Socket> stalled = new ArrayList<>();
            for (int browser = 0; browser < 20; browser++) {
                stalled.add(send(live, "GET /state HTT"));
            }
            assertThat(Digits.TEST.patterns().stream().map(live::classify).filter(result -> result.label() != null))
                    .hasSizeGreaterThan(90);
            for (Socket socket : stalled) {
                socket.close();
            }
        }
    }

    @Test
    @Tag("system")
    void aPhoneShowsTheLightAndAHealingAndLabelsStayText() throws IOException {
        String markup = "<img src=x onerror=alert(1)>";
        Regrouping.rename(Model.load(Digits.model()), Map.of(ROW.label(), markup))
                .save(file("m.model"));
        ChromeOptions options = new ChromeOptions()
                .setBinary("/usr/bin/chromium")
                .addArguments(
                        "--headless",
                        "--no-sandbox",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--user-data-dir=" + file("profile"))
                .setExperimentalOption("mobileEmulation", Map.of("deviceMetrics", Map.of("width", 360, "height", 740)));
        ChromeDriver browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(new File("/usr/bin/chromedriver"))
                        .build(),
                options);
        try (LiveDevice live = new LiveDevice(cli.config(PHOTODIODES), file("m.model")).reach(DeviceState.RUNNING)) {
            browser.get(live.session.page().url());
            live.world.decorrelate(0.3);
            live.classify(ROW.pattern());
            await().until(() -> browser.findElement(By.id("label")).getText().equals(markup)
                    && !browser.findElements(By.cssSelector("#drift line")).isEmpty());
            assertThat(browser.findElements(By.cssSelector("#levels div"))).hasSize(8);
            assertThat(browser.findElements(By.cssSelector("#confusion tr"))).hasSize(11);
            assertThat(browser.findElements(By.tagName("img"))).isEmpty();
            assertThat(browser.executeScript("return document.documentElement.scrollWidth"))
                    .isEqualTo(360L);
            assertThat(
                            browser.executeScript(
                                    "return performance.getEntriesByType('resource').every(each => each.name.startsWith(location.origin))"))
                    .isEqualTo(true);
            assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
        } finally {
            browser.quit();
        }
    }
}
