package org.specklet.app.device;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.drift.DriftPolicy;
import org.specklet.app.drift.LightWatch;
import org.specklet.app.drift.ModelSupervisor;
import org.specklet.app.input.Doorbell;
import org.specklet.app.input.Feed;
import org.specklet.app.input.Input;
import org.specklet.app.input.InputSource;
import org.specklet.app.rig.Rig;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.model.Healers;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.recording.Setup;
import org.specklet.core.result.Result;

/** A running classifier. The thread that calls {@link #run} owns the bench; every other method is for any thread. */
public final class Device implements DeviceControl, AutoCloseable {
    private static final int MAX_WAITING_REQUESTS = 16;
    private static final Path TEMPERATURE_MILLICELSIUS = Path.of("/sys/class/thermal/thermal_zone0/temp");

    private final Config config;
    private final Rig rig;
    private final Feed feed;
    private final Outlets outlets;
    private final Doorbell doorbell;
    private final LightWatch light;
    private final ModelSupervisor caretaker;
    private final OutputPins outputs;
    private final ResultRing ring;
    private final ResultWriter writer;
    private final BenchLoop loop;
    private final Pause pause;
    private final Queue<Input> requests = new ConcurrentLinkedQueue<>();
    private final Queue<Runnable> orders = new ConcurrentLinkedQueue<>();
    private volatile long nowNanos;
    private volatile boolean stopping;

    /** {@code doorbell} wakes the bench thread; whatever feeds it from another thread rings the same one. */
    public Device(Config config, Rig rig, Model model, Feed feed, Outlets outlets, Doorbell doorbell, Healers healers) {
        this.config = config;
        this.rig = rig;
        this.feed = feed;
        this.outlets = outlets;
        this.doorbell = doorbell;
        DriftPolicy policy = DriftPolicy.of(config);
        light = new LightWatch(rig, feed.beam(), policy, healers);
        caretaker = new ModelSupervisor(rig, feed.beam(), light, model, policy, doorbell, healers);
        outputs = new OutputPins(config, rig.board());
        ring = new ResultRing(caretaker.model());
        loop = new BenchLoop(rig, feed, requests, light, caretaker, outputs, ring);
        writer = new ResultWriter(
                Setup.running(config.get(DeviceKeys.ID), outlets.sink().epoch(), config.simulated(), caretaker.model()),
                outlets,
                ring,
                feed.beam(),
                doorbell);
        pause = new Pause(rig.state());
    }

    /** Refuses a model that this config cannot run. {@code source} names the model. */
    public static void requireUsable(Config config, BenchSpec bench, Model model, String source) {
        model.requireFits(bench, source);
        OutputPins.indices(config, model);
    }

    /**
     * Classifies until the inputs end, {@code count} results are out, or {@link #stop}.
     *
     * @param heartbeat called before every step, so that it stops if the bench hangs
     */
    public void run(long count, IdleStrategy rest, Runnable heartbeat) {
        writer.start();
        while (!stopping && !writer.failed() && loop.results() < count && !loop.ended()) {
            heartbeat.run();
            nowNanos = rig.ticker().nanos();
            long before = loop.results();
            if (!step()) {
                boolean alone = !pause.isOn() && !caretaker.busy() && ring.size() < ring.capacity();
                rest.take(
                        !alone
                                ? InputSource.UNKNOWN
                                : loop.holdsInput() ? 0 : feed.inputs().nanosUntilDue());
            } else if (loop.results() > before) {
                writer.wake();
            }
        }
    }

    private boolean step() {
        Runnable order = orders.poll();
        if (order != null) {
            order.run();
        }
        if (!pause.isOn()) {
            return loop.step();
        }
        loop.skipLiveInput();
        refuseRequests("The device is paused.");
        return false;
    }

    public void stop() {
        stopping = true;
        doorbell.ring();
    }

    /** On the bench thread: turns everything off, then waits until the last result is stored. */
    @Override
    public void close() {
        stopping = true;
        try (writer;
                caretaker;
                outputs) {
            light.darken();
            refuseRequests("The device is stopping.");
        }
    }

    private void refuseRequests(String why) {
        for (Input request = requests.poll(); request != null; request = requests.poll()) {
            requireNonNull(request.reply()).completeExceptionally(new JobException(why));
        }
    }

    @Override
    public CompletableFuture<Result> classify(Pattern pattern) {
        BenchSpec bench = model().bench();
        if (bench.objectInBeam()) {
            return refusal("This bench classifies objects in its beam, and cannot show a pattern.");
        }
        if (pattern.size() != bench.inputs()) {
            return refusal(
                    "The pattern has " + pattern.size() + " values and the bench has " + bench.inputs() + " inputs.");
        }
        if (stopping || requests.size() >= MAX_WAITING_REQUESTS) {
            return refusal(
                    stopping ? "The device is stopping." : MAX_WAITING_REQUESTS + " patterns are waiting already.");
        }
        CompletableFuture<Result> reply = new CompletableFuture<>();
        requests.add(new Input(pattern, null, null, null, reply));
        doorbell.ring();
        return reply;
    }

    @Override
    public CompletableFuture<String> pause() {
        pause.remember(true);
        return order(reply -> {
            pause.set(true);
            light.darken();
            outputs.close();
            reply.complete("Paused, with the laser off.");
        });
    }

    @Override
    public CompletableFuture<String> resume() {
        pause.remember(false);
        return order(reply -> {
            pause.set(false);
            BenchFault fault = light.fault();
            reply.complete(
                    fault == null ? "Resumed." : "No longer paused, but the laser stays off: " + fault.getMessage());
        });
    }

    @Override
    public CompletableFuture<String> recalibrate() {
        return job(caretaker::recalibrate);
    }

    @Override
    public CompletableFuture<String> install(Model model) {
        try {
            requireUsable(model);
        } catch (InputException e) {
            return CompletableFuture.failedFuture(e);
        }
        return job(reply -> caretaker.install(model, reply));
    }

    @Override
    public CompletableFuture<String> rollBack() {
        return job(reply -> caretaker.rollBack(reply, this::requireUsable));
    }

    private void requireUsable(Model model) {
        requireUsable(config, rig.bench().spec(), model, "Model " + model.id());
    }

    private CompletableFuture<String> job(Consumer<CompletableFuture<String>> start) {
        return order(reply -> {
            BenchFault fault = light.fault();
            String obstacle = pause.isOn()
                    ? "The device is paused. Resume it first."
                    : fault != null
                            ? fault.getMessage()
                            : caretaker.busy() ? "The device is retraining. Try again soon." : null;
            if (obstacle == null) {
                start.accept(reply);
            } else {
                reply.completeExceptionally(new JobException(obstacle));
            }
        });
    }

    private CompletableFuture<String> order(Consumer<CompletableFuture<String>> onBenchThread) {
        if (stopping) {
            return refusal("The device is stopping.");
        }
        CompletableFuture<String> reply = new CompletableFuture<>();
        orders.add(() -> onBenchThread.accept(reply));
        doorbell.ring();
        return reply;
    }

    private static <T> CompletableFuture<T> refusal(String why) {
        return CompletableFuture.failedFuture(new JobException(why));
    }

    @Override
    public Health health() {
        Statistics.Summary recent = writer.statistics().summary(nowNanos);
        String alarm = Doubts.alarm(light, caretaker);
        return new Health(
                state(),
                model().id(),
                recent.results(),
                recent.rejects(),
                feed.beam().missedTriggers(),
                caretaker.heals(),
                recent.ratePerSecond(),
                recent.p50Millis(),
                recent.p99Millis(),
                recent.maxMillis(),
                light.fieldCorrelation(),
                light.lightLevel(),
                temperatureCelsius(),
                outlets.sink().depth(),
                alarm != null ? alarm : outlets.sink().alarm());
    }

    private DeviceState state() {
        if (stopping || pause.isOn()) {
            return stopping ? DeviceState.STOPPED : DeviceState.PAUSED;
        }
        if (light.fault() != null || caretaker.busy()) {
            return light.fault() != null ? DeviceState.FAULT : DeviceState.RETRAINING;
        }
        return light.blind()
                ? DeviceState.DEGRADED
                : switch (light.freshness()) {
                    case UNCHECKED -> DeviceState.STARTING;
                    case FRESH, AGEING -> DeviceState.RUNNING;
                    case STALE, WRONG_REFERENCES -> DeviceState.DEGRADED;
                };
    }

    private static @Nullable Float temperatureCelsius() {
        try {
            return Float.parseFloat(Files.readString(TEMPERATURE_MILLICELSIUS)) / 1000;
        } catch (IOException | NumberFormatException noSensor) {
            return null;
        }
    }

    @Override
    public Model model() {
        return caretaker.model();
    }

    @Override
    public String deviceId() {
        return config.get(DeviceKeys.ID);
    }

    @Override
    public boolean simulated() {
        return config.simulated();
    }

    @Override
    public @Nullable Snapshot latest() {
        return writer.latest();
    }

    @Override
    public List<Result> recent() {
        return writer.statistics().recent();
    }
}
