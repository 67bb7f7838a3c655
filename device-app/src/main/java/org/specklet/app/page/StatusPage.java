package org.specklet.app.page;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.config.PageKeys;
import org.specklet.app.device.DeviceView;
import org.specklet.app.page.PageServer.Route;
import org.specklet.core.Threads;
import org.specklet.core.store.Json;
import org.tinylog.Logger;

/** Serves the status page and the metrics on threads of its own. It only reads what the device has already put aside. */
public final class StatusPage implements AutoCloseable {
    private static final Duration STOP_LIMIT = Duration.ofSeconds(2);
    private final History history = new History();
    private final PageServer server;
    private final ScheduledExecutorService sampler;

    public StatusPage(Config config, DeviceView device) {
        PageState state =
                new PageState(device, history, !config.each(DeviceKeys.OUTPUT).isEmpty());
        server = bind(
                config,
                Map.of(
                        "/", Route.resource(StatusPage.class, "/page/page.html"),
                        "/page.js", Route.resource(StatusPage.class, "/page/page.js"),
                        "/dom.js", Route.resource(StatusPage.class, "/page/dom.js"),
                        "/figures.js", Route.resource(StatusPage.class, "/page/figures.js"),
                        "/page.css", Route.resource(StatusPage.class, "/page/page.css"),
                        "/state", Route.text("application/json", () -> Json.write(state.now())),
                        "/metrics", Route.text("text/plain; version=0.0.4", () -> Metrics.of(device))));
        sampler = Threads.everySecond("history", () -> history.sample(device.health()));
        Logger.info("The status page is at {}", url());
    }

    private static PageServer bind(Config config, Map<String, Route> routes) {
        try {
            InetAddress address = InetAddress.getByName(config.get(PageKeys.ADDRESS));
            try {
                return new PageServer(new InetSocketAddress(address, config.get(PageKeys.PORT)), routes);
            } catch (BindException taken) {
                if (config.has(PageKeys.PORT)) {
                    throw taken;
                }
                return new PageServer(new InetSocketAddress(address, 0), routes);
            }
        } catch (IOException e) {
            throw config.error(
                    PageKeys.PORT,
                    "and page.address cannot be listened on (" + e.getMessage()
                            + "). Choose others, or set page.enabled = false.");
        }
    }

    public String url() {
        return server.url();
    }

    @Override
    public void close() {
        Threads.join(sampler, STOP_LIMIT);
        server.close();
    }
}
