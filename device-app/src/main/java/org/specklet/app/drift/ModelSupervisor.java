package org.specklet.app.drift;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.specklet.app.input.Beam;
import org.specklet.app.input.Doorbell;
import org.specklet.app.rig.Rig;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.Threads;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bus.Ticker;
import org.specklet.core.model.Healers;
import org.specklet.core.model.Model;
import org.tinylog.Logger;

/**
 * Decides when the model is healed or replaced, and runs that on a worker thread, one job at a time. The bench thread
 * owns it; any thread may read its findings.
 */
public final class ModelSupervisor implements AutoCloseable {
    private static final long SECOND_NANOS = 1_000_000_000L;
    private static final long MAX_BACKOFF_NANOS = 1800 * SECOND_NANOS;

    /** Fast drift heals every few minutes, and a model is megabytes: saving each one would wear out the card. */
    private static final long SAVE_PERIOD_NANOS = 3600 * SECOND_NANOS;

    /** Doubles each time, since new masks are no use on a medium that drifts them away again. */
    private static final long FIRST_RELEARN_REST_NANOS = 3600 * SECOND_NANOS;

    /** Inputs that can wait do so through this many attempts that fail, since a fault may pass. */
    private static final int PATIENT_ATTEMPTS = 3;

    private final Ticker ticker;
    private final Beam beam;
    private final LightWatch light;
    private final Lineage lineage;
    private final DriftPolicy policy;
    private final Doorbell benchThread;
    private final SharedOptics optics;
    private final Repairs repairs;

    private boolean unsaved;
    private boolean fallen;
    private boolean worthWaiting = true;
    private int attempts;
    private long probesAtSwap;
    private long healAllowedNanos;
    private long saveDueNanos;
    private long retrainDueNanos;
    private long relearnAllowedNanos;
    private long relearnRestNanos = FIRST_RELEARN_REST_NANOS;

    private volatile Model model;
    private volatile @Nullable Job job;
    private volatile @Nullable String failure;
    private final AtomicLong heals = new AtomicLong();

    private record Job(
            String name,
            FutureTask<Repairs.Outcome> work,
            @Nullable CompletableFuture<String> reply) {}

    public ModelSupervisor(
            Rig rig,
            Beam beam,
            LightWatch light,
            Model original,
            DriftPolicy policy,
            Doorbell benchThread,
            Healers healers) {
        this.ticker = rig.ticker();
        this.beam = beam;
        this.light = light;
        this.lineage = new Lineage(rig.state(), original, rig.bench().spec());
        this.policy = policy;
        this.benchThread = benchThread;
        this.optics = new SharedOptics(rig.bench(), benchThread);
        this.repairs = new Repairs(optics, lineage, policy, healers);
        this.model = lineage.latest();
        Watchability.require(model, policy.heal() && healers.of(model) != null);
        healAllowedNanos = ticker.nanos();
        saveDueNanos = healAllowedNanos;
        relearnAllowedNanos = healAllowedNanos;
        retrainDueNanos = healAllowedNanos + policy.retrainPeriodNanos();
        light.watch(model);
    }

    /** Does one short piece of work, if any is due, and says whether it did. */
    public boolean tend() {
        Job running = job;
        if (running == null) {
            return light.usable() && beam.sensed() && startWhatIsDue();
        }
        if (running.work().isDone()) {
            finish(running);
            return true;
        }
        if (light.fault() != null) {
            optics.finish(light.fault());
        }
        return light.usable() && optics.serve(beam);
    }

    private boolean startWhatIsDue() {
        long now = ticker.nanos();
        if (light.freshness() == Freshness.FRESH && light.probesDone() > probesAtSwap) {
            attempts = 0;
            failure = null;
            worthWaiting = true;
            healAllowedNanos = now;
        }
        if (drifted()) {
            if (now - healAllowedNanos < 0) {
                if (light.freshness() == Freshness.STALE && failure != null && !hopeful() && light.settled()) {
                    light.doze();
                }
                return false;
            }
            if (attempts++ == 0 && model.probes() != null) {
                Logger.info(
                        "Model {} has drifted to a field correlation of {0.000}", model.id(), light.fieldCorrelation());
            }
            start("Healing", repairs::heal, null);
        } else if (relearnDue(now)) {
            relearnAllowedNanos = now + relearnRestNanos;
            relearnRestNanos *= 2;
            saveDueNanos = now;
            Logger.info("Model {} validates worse than the original, so it is learnt anew", model.id());
            start("Relearning", repairs::relearn, null);
        } else if (policy.retrainPeriodNanos() > 0 && now - retrainDueNanos >= 0) {
            start("Retraining", repairs::recalibrate, null);
        }
        return job != null;
    }

    private boolean drifted() {
        return light.freshness() == Freshness.AGEING || light.freshness() == Freshness.STALE;
    }

    private boolean hopeful() {
        return worthWaiting && attempts < PATIENT_ATTEMPTS;
    }

    private boolean relearnDue(long now) {
        return fallen && now - relearnAllowedNanos >= 0;
    }

    public void recalibrate(CompletableFuture<String> reply) {
        start("Recalibrating", repairs::recalibrate, reply);
    }

    public void install(Model candidate, CompletableFuture<String> reply) {
        start("Installing", active -> repairs.install(candidate, active), reply);
    }

    public void rollBack(CompletableFuture<String> reply, Consumer<Model> requireUsable) {
        start("Rolling back", active -> repairs.rollBack(active, requireUsable), reply);
    }

    private void start(
            String name, Function<Model, Repairs.Outcome> repair, @Nullable CompletableFuture<String> reply) {
        light.wake();
        Model active = model;
        boolean save = reply != null || ticker.nanos() - saveDueNanos >= 0;
        FutureTask<Repairs.Outcome> work = new FutureTask<>(() -> {
            Repairs.Outcome outcome = repair.apply(active);
            if (!save || outcome.saved()) {
                return outcome;
            }
            lineage.keepHealed(outcome.model());
            return new Repairs.Outcome(outcome.model(), outcome.lightLevel(), true, outcome.fallen());
        });
        job = new Job(name, work, reply);
        Threads.start("healer", () -> {
            work.run();
            benchThread.ring();
        });
    }

    private void finish(Job done) {
        long now = ticker.nanos();
        CompletableFuture<String> reply = done.reply();
        fallen = false;
        retrainDueNanos = now + policy.retrainPeriodNanos();
        // Also after a success: if the new model is stale at once, trying again at once will not help.
        healAllowedNanos =
                now + Math.min(MAX_BACKOFF_NANOS, SECOND_NANOS << Math.min(2 * Math.max(attempts - 1, 0), 20));
        try {
            swap(done.work().get(), now);
            if (reply != null) {
                reply.complete("Model " + model.id() + " is in use.");
            }
        } catch (ExecutionException | InterruptedException e) {
            String message = done.name() + " failed: " + explain(e.getCause());
            worthWaiting = e.getCause() instanceof BenchFault
                    || (policy.heal() && model.recipe().data() != null);
            if (!message.equals(failure)) {
                Logger.error(message);
            }
            if (reply == null) {
                failure = message;
            } else {
                reply.completeExceptionally(new JobException(message + " Model " + model.id() + " stays."));
            }
        }
        job = null;
    }

    private void swap(Repairs.Outcome outcome, long now) {
        if (!outcome.model().id().equals(model.id())) {
            Logger.info(
                    "Model {} has passed on the bench, and replaces {}",
                    outcome.model().id(),
                    model.id());
            heals.incrementAndGet();
        }
        model = outcome.model();
        unsaved = !outcome.saved();
        saveDueNanos = outcome.saved() ? now + SAVE_PERIOD_NANOS : saveDueNanos;
        fallen = outcome.fallen();
        failure = null;
        probesAtSwap = light.probesDone();
        light.watch(model);
        light.vouch(outcome.lightLevel());
    }

    private static String explain(@Nullable Throwable cause) {
        if (cause instanceof JobException || cause instanceof InputException) {
            return String.valueOf(cause.getMessage());
        }
        if (cause instanceof OutOfMemoryError) {
            return "out of memory. Raise -Xmx in SPECKLET_JAVA_OPTS.";
        }
        Logger.error(cause, "This is a fault in specklet itself. Please report it");
        return "see the log.";
    }

    /** Whether a job is running, or about to, so that inputs which can wait should. */
    public boolean worthWaitingFor() {
        return job != null || (beam.sensed() && (drifted() ? hopeful() : relearnDue(ticker.nanos())));
    }

    public boolean busy() {
        return job != null;
    }

    public Model model() {
        return model;
    }

    /** Why the last healing failed; null if it did not, or the model is fresh again. */
    public @Nullable String failure() {
        return failure;
    }

    /** How often the model was replaced. */
    public long heals() {
        return heals.get();
    }

    @Override
    public void close() {
        optics.close();
        Job running = job;
        if (running != null && running.reply() != null) {
            running.reply().completeExceptionally(new JobException("The device is stopping."));
        }
        // A job under way may be writing the same files.
        if (unsaved && running == null) {
            lineage.keepHealed(model);
        }
    }
}
