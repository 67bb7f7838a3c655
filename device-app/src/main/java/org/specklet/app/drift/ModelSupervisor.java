package org.specklet.app.drift;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.specklet.app.input.Beam;
import org.specklet.app.input.Doorbell;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.Reason;
import org.specklet.core.Threads;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.model.Classification;
import org.specklet.core.model.Healers;
import org.specklet.core.model.Model;
import org.tinylog.Logger;

/** Holds the model in use, and has it healed or replaced, one job at a time. The bench thread owns it. */
public final class ModelSupervisor implements AutoCloseable {
    private static final Duration STOP_LIMIT = Duration.ofSeconds(10);
    private static final String MISFIT =
            "The model does not fit the live inputs: too many are unlike all that it knows."
                    + " If they are of the recorded kinds, record and train again.";

    private final Beam beam;
    private final LightWatch light;
    private final ModelStore store;
    private final Healers healers;
    private final Doorbell benchThread;
    private final SharedOptics optics;
    private final Healing healing;
    private final HealingSchedule schedule;
    private final FitWatch fit = new FitWatch();
    private final ForkJoinPool pool;
    private Model model;
    private @Nullable Job job;
    private @Nullable String failure;
    private boolean unsaved;
    private long verdictsAtSwap;
    private long heals;

    /** The kinds of job, with their names in messages. */
    private enum Kind {
        HEAL("Healing"),
        RETRAIN("Retraining"),
        RECONSIDER("Reconsidering the calibration"),
        RECALIBRATE("Recalibrating"),
        INSTALL("Installing"),
        ROLL_BACK("Rolling back");

        private final String title;

        Kind(String title) {
            this.title = title;
        }

        boolean storesItsModel() {
            return this == INSTALL || this == ROLL_BACK;
        }
    }

    private record Job(
            Kind kind,
            boolean saves,
            CompletableFuture<Healing.Outcome> work,
            @Nullable CompletableFuture<String> reply) {}

    public ModelSupervisor(
            BenchAccess bench,
            LightWatch light,
            ModelStore store,
            Healers healers,
            DriftPolicy policy,
            ForkJoinPool pool) {
        this.pool = pool;
        this.beam = bench.beam();
        this.light = light;
        this.store = store;
        this.healers = healers;
        benchThread = bench.doorbell();
        optics = new SharedOptics(bench.optics(), benchThread);
        healing = new Healing(optics, store, healers, policy, beam.sensed());
        schedule = new HealingSchedule(bench.ticker(), policy.retrainPeriodNanos());
        model = store.latest();
        Watchability.require(model, healing.canHeal(model));
        light.watch(model, healers);
        fit.watch(model, isAsTrained(model) || new BenchTrial(model).possible());
    }

    /** Whether it was validated on measured readings of the very speckle that its probes pin. */
    private boolean isAsTrained(Model candidate) {
        return store.original().probes() != null
                && candidate.recipe().objects() == null
                && store.original().id().equals(candidate.id());
    }

    /** Does one short piece of work, if any is due, and says whether it did. */
    public boolean tend() {
        if (job == null) {
            startWhatIsDue();
            return job != null;
        }
        if (job.work().isDone()) {
            finish(job);
            return true;
        }
        if (light.fault() != null) {
            optics.finish(light.fault());
        }
        return light.usable() && optics.serve(beam);
    }

    private void startWhatIsDue() {
        if (fit.wantsSecondOpinion()) {
            reconsider(fit.takeLiveCycles());
            return;
        }
        if (light.freshness() == Freshness.FRESH && light.verdicts() > verdictsAtSwap) {
            schedule.noteFresh();
            failure = null;
        }
        // A calibration needs an empty beam, which only a sensor or a person can promise.
        if (!light.usable() || !beam.sensed()) {
            return;
        }
        switch (schedule.take(drifted())) {
            case ANSWER_DRIFT -> answerDrift();
            case RETRAIN -> {
                Logger.info("Model {} validates worse than the original, so it is retrained", model.id());
                start(Kind.RETRAIN, healing::retrain, null);
            }
            case PERIODIC_HEALING -> start(Kind.HEAL, healing::heal, null);
            case NOTHING -> dozeIfOnlyAPersonCanHelp();
        }
    }

    private void reconsider(List<float[]> liveCycles) {
        start(Kind.RECONSIDER, active -> healing.reconsider(active, liveCycles), null);
    }

    private void answerDrift() {
        if (schedule.firstAttempt() && model.probes() != null) {
            Logger.info("Model {} has drifted to a field correlation of {0.000}", model.id(), light.fieldCorrelation());
        }
        start(Kind.HEAL, healing::answerDrift, null);
    }

    private void dozeIfOnlyAPersonCanHelp() {
        if (light.freshness() == Freshness.STALE && failure != null && !schedule.hopeful() && light.settled()) {
            light.doze();
        }
    }

    private boolean drifted() {
        return light.freshness() == Freshness.AGEING || light.freshness() == Freshness.STALE;
    }

    public void recalibrate(CompletableFuture<String> reply) {
        start(Kind.RECALIBRATE, healing::heal, reply);
    }

    public void install(Model candidate, CompletableFuture<String> reply) {
        start(Kind.INSTALL, active -> healing.install(candidate, active), reply);
    }

    public void rollBack(CompletableFuture<String> reply, Consumer<Model> requireUsable) {
        start(Kind.ROLL_BACK, active -> healing.rollBack(active, requireUsable), reply);
    }

    private void start(Kind kind, Function<Model, Healing.Outcome> task, @Nullable CompletableFuture<String> reply) {
        light.wake();
        Model active = model;
        boolean saves = reply != null || kind == Kind.RECONSIDER || schedule.saveDue();
        CompletableFuture<Healing.Outcome> work = new CompletableFuture<>();
        job = new Job(kind, saves, work, reply);
        pool.execute(() -> {
            try {
                Healing.Outcome outcome = task.apply(active);
                if (saves && !kind.storesItsModel() && !outcome.model().equals(active)) {
                    store.keepHealed(outcome.model());
                }
                work.complete(outcome);
            } catch (RuntimeException | Error e) {
                work.completeExceptionally(e);
            }
            benchThread.ring();
        });
    }

    private void finish(Job done) {
        job = null;
        try {
            swap(done, done.work().join());
            if (done.reply() != null) {
                done.reply().complete("Model " + model.id() + " is in use.");
            }
        } catch (CompletionException e) {
            fail(done, e.getCause());
        }
    }

    private void swap(Job done, Healing.Outcome outcome) {
        Model next = outcome.model();
        if (done.kind() == Kind.RECONSIDER && next.equals(model)) {
            return;
        }
        if (!next.id().equals(model.id())) {
            Logger.info(
                    outcome.tried()
                            ? "Model {} has passed on the bench, and replaces {}"
                            : "Model {} replaces {}. It has had no trial on the bench, so live inputs must bear it out",
                    next.id(),
                    model.id());
            heals++;
        }
        model = next;
        unsaved = !done.saves();
        failure = null;
        schedule.noteSuccess(outcome.weak(), done.saves());
        verdictsAtSwap = light.verdicts();
        light.watch(next, healers);
        if (outcome.match() != null) {
            light.vouch(outcome.match());
        }
        boolean tried = outcome.tried() || isAsTrained(next);
        if (done.kind().storesItsModel() || done.kind() == Kind.RECONSIDER) {
            fit.watch(next, tried);
        } else {
            fit.follow(next, tried);
        }
    }

    private void fail(Job done, @Nullable Throwable cause) {
        String message = done.kind().title + " failed: " + explain(cause);
        schedule.noteFailure(cause instanceof BenchFault || healing.canHeal(model));
        if (done.reply() == null) {
            failure = message;
        } else {
            Logger.error("{}", message);
            done.reply().completeExceptionally(new JobException(message + " Model " + model.id() + " stays."));
        }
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

    /** Hears what the model made of an input in trusted light. */
    public void observe(Classification result, float[] readings) {
        fit.observe(result.reason() == Reason.UNKNOWN_INPUT, readings, result.readings(), light.inverseLightLevel());
    }

    /** Whether the live inputs say that the model's labels cannot be trusted. */
    public boolean misfit() {
        return fit.misfit();
    }

    /** Whether a job is running, or about to, so that inputs which can wait should. */
    public boolean worthWaitingFor() {
        return busy()
                || fit.wantsSecondOpinion()
                || (beam.sensed() && (drifted() ? schedule.hopeful() : schedule.retrainDue()));
    }

    public boolean busy() {
        return job != null;
    }

    public Model model() {
        return model;
    }

    /** What a person must do about the model; null if nothing. */
    public @Nullable String alarm() {
        return failure == null && misfit() ? MISFIT : failure;
    }

    /** How often the model was replaced. */
    public long heals() {
        return heals;
    }

    /** Cancels the job under way and waits for it, so that its reply says what really became of it. */
    @Override
    public void close() {
        healing.cancel();
        optics.close();
        boolean ended = Threads.join(pool, STOP_LIMIT);
        if (job != null && job.work().isDone()) {
            finish(job);
        } else if (job != null && job.reply() != null) {
            job.reply()
                    .completeExceptionally(new JobException(
                            "The device stopped before the job had ended. Its health will name the model in use."));
        }
        if (unsaved && ended) {
            store.keepHealed(model);
        }
    }
}
