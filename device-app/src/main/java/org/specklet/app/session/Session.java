package org.specklet.app.session;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.config.PageKeys;
import org.specklet.app.device.CycleLog;
import org.specklet.app.device.Device;
import org.specklet.app.device.DeviceParts;
import org.specklet.app.device.IdleStrategy;
import org.specklet.app.device.Outlets;
import org.specklet.app.drift.BenchAccess;
import org.specklet.app.drift.DriftPolicy;
import org.specklet.app.drift.Lineage;
import org.specklet.app.gate.Gates;
import org.specklet.app.input.Doorbell;
import org.specklet.app.input.Feed;
import org.specklet.app.input.FileInputs;
import org.specklet.app.input.InputReader;
import org.specklet.app.input.InputSource;
import org.specklet.app.page.StatusPage;
import org.specklet.app.publish.Publisher;
import org.specklet.app.rig.MediumReader;
import org.specklet.app.rig.Rig;
import org.specklet.core.JobException;
import org.specklet.core.Shutdown;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bus.SystemTicker;
import org.specklet.core.model.Healers;
import org.specklet.core.model.Model;
import org.specklet.core.recording.Setup;
import org.specklet.core.result.Result;
import org.tinylog.Logger;

/** Opens everything that a running device needs, in order, and closes it in reverse on every way out. */
public final class Session implements AutoCloseable {
    private static final long STOP_SECONDS = 20;

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Doorbell doorbell = new Doorbell();
    private final Config config;
    private final Healers healers;
    private final Rig rig;
    private final Publisher publisher;
    private @Nullable StatusPage page;
    private Shutdown.@Nullable Step atShutdown;

    public Session(Config config, MediumReader media, Healers healers) {
        this.healers = healers;
        this.config = config;
        Publisher.check(config);
        rig = Rig.open(config, media);
        try {
            publisher = Publisher.open(config, rig.state());
        } catch (RuntimeException e) {
            rig.close();
            throw e;
        }
    }

    /** Refuses a model that this config cannot run. {@code source} names the model. */
    public static Model requireUsable(Config config, BenchSpec bench, Model model, String source) {
        Model fitted = model.on(bench, source);
        Gates.requireLabels(config, fitted);
        return fitted;
    }

    public Rig rig() {
        return rig;
    }

    /** Null until the device is open, or if the config turns it off. */
    public @Nullable StatusPage page() {
        return page;
    }

    /** Reads rows on a thread of their own, until the session closes. */
    public InputSource read(Supplier<InputReader> rows) {
        return keep(new FileInputs(rows, doorbell));
    }

    /**
     * Builds the device.
     *
     * @param rows null if inputs come as objects or commands
     * @param recording a file for the raw readings, or null
     */
    public Device open(
            Model given, @Nullable InputSource rows, @Nullable Path recording, Consumer<List<Result>> onSafe) {
        Model model = requireUsable(config, rig.bench().spec(), given, "Model " + given.id());
        Feed feed = Feeds.of(config, rig, rows);
        List<CycleLog> logs = new ArrayList<>();
        if (config.get(DeviceKeys.AUDIT_MAX_MB) > 0) {
            logs.add(keep(new AuditRing(rig.state(), (long) config.get(DeviceKeys.AUDIT_MAX_MB) << 20)));
        }
        if (recording != null) {
            logs.add(keep(new RecordingFile(
                    recording,
                    Setup.running(config.get(DeviceKeys.ID), publisher.epoch(), config.simulated(), model))));
        }
        Gates gates = keep(new Gates(config, rig.board(), rig.objectSensor()));
        rig.whenUnattended(gates::release);
        Device device = keep(new Device(new DeviceParts(
                config.get(DeviceKeys.ID),
                config.simulated(),
                new BenchAccess(rig.bench(), rig.ticker(), feed.beam(), doorbell),
                feed.inputs(),
                gates,
                new Outlets(publisher, logs, onSafe),
                new Lineage(rig.state(), model, rig.bench().spec()),
                healers,
                DriftPolicy.of(config),
                new PauseMarker(rig.state().resolve("paused")),
                new SystemTicker())));
        if (config.get(PageKeys.ENABLED)) {
            page = keep(new StatusPage(config, device));
        }
        publisher.start(device);
        return device;
    }

    /** Runs the device to its end or a signal, then waits for the broker while that makes progress. */
    public void run(Device device, long count) {
        run(device, count, IdleStrategy.of(rig, doorbell));
    }

    /** The same, with naps of a chosen length: long ones let simulated days go by in minutes. */
    public void run(Device device, long count, Duration nap) {
        run(device, count, new IdleStrategy(rig.ticker(), doorbell, nap.toNanos()));
    }

    private void run(Device device, long count, IdleStrategy idle) {
        ServiceNotifier service = ServiceNotifier.fromEnvironment();
        keep(Shutdown.at(Shutdown.Stage.ANNOUNCE, () -> {
            device.stop();
            publisher.stopDraining();
        }));
        atShutdown = Shutdown.at(Shutdown.Stage.STOP, this::awaitClose);
        try (device) {
            service.ready();
            device.run(count, idle, service::alive);
        } finally {
            service.stopping();
            if (!publisher.drain()) {
                Logger.warn("{} results wait in the outbox, and go out at the next start", publisher.depth());
            }
        }
    }

    private void awaitClose() {
        try {
            if (!closed.await(STOP_SECONDS, TimeUnit.SECONDS)) {
                Logger.warn("Stopping without waiting any longer for the bench");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Closes {@code part} with the session. */
    public <T extends AutoCloseable> T keep(T part) {
        opened.push(part);
        return part;
    }

    @Override
    public void close() {
        try (Shutdown.Step step = atShutdown;
                rig;
                publisher) {
            while (!opened.isEmpty()) {
                opened.pop().close();
            }
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new JobException("Could not stop cleanly: " + e.getMessage(), e);
        } finally {
            closed.countDown();
        }
    }
}
