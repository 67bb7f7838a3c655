package org.specklet.app.device;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.specklet.app.device.StateMachine.Condition;
import org.specklet.app.drift.BenchAccess;
import org.specklet.app.drift.HealerPool;
import org.specklet.app.drift.LightWatch;
import org.specklet.app.drift.ModelSupervisor;
import org.specklet.app.input.InputSource;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.result.Result;

/** A running classifier. The thread that calls {@link #run} owns the bench; every other method is for any thread. */
public final class Device implements DeviceControl, AutoCloseable {
    private static final String PAUSED = "The device is paused.";
    private static final String WRITER_STALLED =
            "Results cannot be written: the card has hung, or nothing reads the" + " output of --print.";

    private final DeviceParts parts;
    private final Mailbox mailbox;
    private final LightWatch light;
    private final ModelSupervisor supervisor;
    private final ResultRing ring;
    private final ResultWriter writer;
    private final BenchLoop loop;
    private final StatusBoard board;
    private final StateMachine machine = new StateMachine();
    private boolean paused;
    private boolean halted;
    private boolean closed;

    public Device(DeviceParts parts) {
        this.parts = parts;
        BenchAccess bench = parts.bench();
        mailbox = new Mailbox(bench.doorbell());
        light = new LightWatch(bench.optics(), bench.ticker(), bench.beam(), parts.policy());
        supervisor = new ModelSupervisor(
                bench,
                light,
                parts.models(),
                parts.healers(),
                parts.policy(),
                HealerPool.forCores(Runtime.getRuntime().availableProcessors(), !parts.simulated()));
        ring = new ResultRing(supervisor.model());
        loop = new BenchLoop(parts, mailbox, light, supervisor, ring);
        writer = new ResultWriter(parts, supervisor.model(), ring);
        board = new StatusBoard(parts, writer.statistics(), supervisor.model());
        paused = parts.pause().wasPaused();
        report();
        writer.start();
    }

    /**
     * Classifies until the inputs end, {@code count} results are out, or {@link #stop}.
     *
     * @param heartbeat called before every step while results are being stored, so that it stops if either thread hangs
     */
    public void run(long count, IdleStrategy idle, Runnable heartbeat) {
        while (!mailbox.closed() && !writer.failed() && loop.results() < count && !loop.ended()) {
            if (!step(heartbeat)) {
                boolean waitsForAnotherThread = halted || supervisor.busy() || ring.full();
                idle.take(waitsForAnotherThread ? InputSource.UNKNOWN : loop.nanosUntilDue());
            }
        }
    }

    /** Obeys one order and does one short piece of work. False if nothing was due. */
    boolean step(Runnable heartbeat) {
        if (!writer.stalled()) {
            heartbeat.run();
        }
        boolean worked = mailbox.runNextOrder();
        if (paused || blocked()) {
            halt();
            loop.turnAway(paused ? PAUSED : WRITER_STALLED);
        } else {
            halted = false;
            long before = loop.results();
            worked |= loop.step();
            if (loop.results() > before) {
                writer.wake();
            }
        }
        parts.outputs().tick(!halted && loop.canLabel());
        report();
        return worked;
    }

    /** Whether a stalled writer has left no room for another result. */
    private boolean blocked() {
        return ring.full() && writer.stalled();
    }

    private void halt() {
        if (!halted) {
            halted = true;
            loop.stopWaitingForProbes();
            light.darken();
            parts.outputs().release();
        }
    }

    private void report() {
        machine.advance(condition());
        board.post(machine.state(), writer.stalled() ? WRITER_STALLED : loop.alarm(), supervisor, light);
        mailbox.sendReplies();
    }

    private Condition condition() {
        if (mailbox.closed()) {
            return Condition.STOP_ASKED;
        }
        if (paused) {
            return Condition.PAUSE_ASKED;
        }
        if (light.fault() != null || writer.stalled()) {
            return Condition.FAULTY;
        }
        if (supervisor.busy()) {
            return Condition.JOB_RUNNING;
        }
        if (light.distrusted() || supervisor.misfit()) {
            return Condition.DISTRUSTED;
        }
        return light.trusted() ? Condition.TRUSTED : Condition.CHECKING;
    }

    /** Makes {@link #run} return. From now on every command is refused. */
    public void stop() {
        mailbox.close();
    }

    /**
     * On the bench thread, the one way to stop: the laser and the outputs go off, every command that waits is answered,
     * the healer is joined, and then the writer, once it has stored the last result.
     */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        mailbox.close();
        try (writer) {
            try (supervisor) {
                halt();
                do {
                    report();
                } while (mailbox.runNextOrder());
                loop.refuseCommands(Mailbox.STOPPING);
            } finally {
                report();
            }
        }
    }

    @Override
    public CompletableFuture<Result> classify(Pattern pattern) {
        BenchSpec bench = model().bench();
        if (bench.objectInBeam()) {
            return Mailbox.refusal("This bench classifies objects in its beam, and cannot show a pattern.");
        }
        if (pattern.size() != bench.inputs()) {
            return Mailbox.refusal(
                    "The pattern has " + pattern.size() + " values and the bench has " + bench.inputs() + " inputs.");
        }
        return mailbox.classify(pattern);
    }

    @Override
    public CompletableFuture<String> pause() {
        return setPaused(true, () -> "Paused, with the laser off.");
    }

    @Override
    public CompletableFuture<String> resume() {
        return setPaused(false, () -> {
            BenchFault fault = light.fault();
            return fault == null ? "Resumed." : "No longer paused, but the laser stays off: " + fault.getMessage();
        });
    }

    /** The order goes first, so that a slow card cannot hold up a pause. One that is accepted always acts. */
    private CompletableFuture<String> setPaused(boolean wanted, Supplier<String> sentence) {
        CompletableFuture<String> reply = mailbox.order(outcome -> {
            paused = wanted;
            outcome.complete(sentence.get());
        });
        if (!reply.isCompletedExceptionally()) {
            parts.pause().remember(wanted);
        }
        return reply;
    }

    @Override
    public CompletableFuture<String> recalibrate() {
        return job(supervisor::recalibrate);
    }

    @Override
    public CompletableFuture<String> install(Model model) {
        try {
            Model fitted = model.on(parts.bench().optics().spec(), "Model " + model.id());
            requireUsable(fitted);
            return job(reply -> supervisor.install(fitted, reply));
        } catch (InputException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    @Override
    public CompletableFuture<String> rollBack() {
        return job(reply -> supervisor.rollBack(reply, this::requireUsable));
    }

    private void requireUsable(Model model) {
        model.requireFits(parts.bench().optics().spec(), "Model " + model.id());
        parts.outputs().requireFits(model);
    }

    private CompletableFuture<String> job(Consumer<CompletableFuture<String>> start) {
        return mailbox.order(reply -> {
            String obstacle = switch (machine.state()) {
                case STARTING, RUNNING, DEGRADED -> null;
                case RETRAINING -> supervisor.busy() ? "The device is retraining. Try again soon." : null;
                case FAULT -> Objects.requireNonNullElse(light.alarm(), WRITER_STALLED);
                case PAUSED -> PAUSED + " Resume it first.";
                case STOPPED -> Mailbox.STOPPING;
            };
            if (obstacle == null) {
                start.accept(reply);
            } else {
                reply.completeExceptionally(new JobException(obstacle));
            }
        });
    }

    @Override
    public DeviceSnapshot snapshot() {
        return board.snapshot();
    }

    @Override
    public Model model() {
        return board.model();
    }

    @Override
    public String deviceId() {
        return parts.deviceId();
    }

    @Override
    public boolean simulated() {
        return parts.simulated();
    }
}
