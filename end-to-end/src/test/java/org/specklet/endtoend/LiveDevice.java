package org.specklet.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.specklet.app.config.Config;
import org.specklet.app.device.Device;
import org.specklet.app.device.DeviceState;
import org.specklet.app.input.InputSource;
import org.specklet.app.session.Session;
import org.specklet.cli.common.Benches;
import org.specklet.core.Threads;
import org.specklet.core.bus.Ticker;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.result.Result;
import org.specklet.simulator.Simulation;

/** A device that runs on a thread of its own, while a test plays the world. */
public final class LiveDevice implements AutoCloseable {
    public final Device device;
    public final Simulation world;
    public final Session session;
    public final List<Result> results = new CopyOnWriteArrayList<>();

    private final CompletableFuture<Void> running;

    public LiveDevice(Config config, Path model) {
        this(config, model, ticker -> null);
    }

    /** {@code inputs} makes the rows or objects, on the bench's clock. */
    public LiveDevice(Config config, Path model, Function<Ticker, InputSource> inputs) {
        session = Benches.session(config);
        world = session.rig().simulation();
        device = session.open(Model.load(model), inputs.apply(session.rig().ticker()), null, results::addAll);
        running = CompletableFuture.runAsync(
                () -> {
                    try (session) {
                        session.run(device, Long.MAX_VALUE);
                    }
                },
                task -> Threads.start("bench", task));
    }

    public LiveDevice reach(DeviceState state) {
        await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(5))
                .untilAsserted(() -> assertThat(device.health().state())
                        .as("%s", device.health())
                        .isEqualTo(state));
        return this;
    }

    public Result classify(Pattern pattern) {
        return device.classify(pattern).orTimeout(30, TimeUnit.SECONDS).join();
    }

    @Override
    public void close() {
        device.stop();
        running.orTimeout(30, TimeUnit.SECONDS).join();
    }
}
