package org.specklet.endtoend.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.specklet.app.device.DeviceState;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;
import org.specklet.core.result.Result;
import org.specklet.core.store.Json;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.endtoend.LiveDevice;
import org.specklet.simulator.Fault;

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
            live.reach(DeviceState.RUNNING).classify(ROW.pattern());
            assertThat(live.session.page().url()).startsWith("http://127.0.0.1:");
            String metrics = get(live, "metrics");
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
    void lightThatIsNotBeingMeasuredHasNoMetric() throws IOException {
        try (LiveDevice live = new LiveDevice(cli.config(PHOTODIODES), Digits.model()).reach(DeviceState.RUNNING)) {
            assertThat(get(live, "metrics")).contains("specklet_light_level_ratio{", "specklet_field_correlation{");

            live.world.inject(Fault.BEAM_BLOCKED);
            live.classify(ROW.pattern());
            live.reach(DeviceState.FAULT);

            assertThat(get(live, "metrics"))
                    .doesNotContain("specklet_light_level_ratio{", "specklet_field_correlation{", "NaN");
        }
    }

    @Test
    void theProbabilitiesBelongToTheLabelAtAnyRate() throws IOException {
        try (LiveDevice live = new LiveDevice(cli.config(PHOTODIODES), Digits.model()).reach(DeviceState.RUNNING)) {
            Set<Object> labels = new HashSet<>();
            live.classify(ROW.pattern());
            for (Pattern pattern : Digits.TEST.patterns().subList(0, 40)) {
                CompletableFuture<Result> next = live.device.classify(pattern);
                Map<String, Object> state = Json.parseObject(get(live, "state").getBytes(UTF_8), "state");
                Map<?, ?> result = (Map<?, ?>) ((List<?>) state.get("recent")).get(0);
                List<?> shown = (List<?>) ((Map<?, ?>) state.get("cycle")).get("probabilities");
                if (result.get("label") != null) {
                    assertThat(shown).anySatisfy(entry -> {
                        assertThat(((List<?>) entry).get(0)).isEqualTo(result.get("label"));
                        assertThat(((Number) ((List<?>) entry).get(1)).doubleValue())
                                .isCloseTo(((Number) result.get("confidence")).doubleValue(), within(0.001));
                    });
                    labels.add(result.get("label"));
                }
                next.join();
            }
            assertThat(labels).hasSizeGreaterThan(5);
        }
    }

    private static String get(LiveDevice live, String path) throws IOException {
        try (InputStream in =
                URI.create(live.session.page().url() + path).toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
