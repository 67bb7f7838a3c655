package org.specklet.app.drift;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.specklet.core.JobException;
import org.specklet.core.Progress;
import org.specklet.core.bench.Optics;
import org.specklet.core.model.Healer;
import org.specklet.core.model.Healers;
import org.specklet.core.model.Model;
import org.specklet.core.model.Probes;
import org.specklet.core.model.Validation;

/** The jobs that change a device's model. Each runs on the healer's thread, and gives a model whose probes match. */
final class Healing {
    /** A healed model that validates this far below its base is retrained, while it labels. */
    private static final double RETRAIN_DROP = 0.01;

    /** One that stays this far below is not used: more than drift is wrong. */
    private static final double REFUSE_DROP = 0.1;

    private static final double STANDARD_ERRORS_IN_INTERVAL = 4;

    private final Optics optics;
    private final ModelStore store;
    private final Healers healers;
    private final DriftPolicy policy;
    private final boolean sensed;
    private volatile boolean cancelled;

    /** Trainers report their progress often, which gives a long job its chance to stop. */
    private final Progress stopIfCancelled = (task, done, total) -> requireNotCancelled();

    /**
     * A model ready for use.
     *
     * @param match how its probes read just now; null if they were not read again
     * @param tried whether it has labelled some of its own rows on the bench
     * @param weak whether it would gain by retraining
     */
    record Outcome(Model model, Probes.@Nullable Match match, boolean tried, boolean weak) {
        Outcome {
            // The first call hashes the whole model, which must not fall to the bench thread.
            requireNonNull(model.id());
        }
    }

    Healing(Optics optics, ModelStore store, Healers healers, DriftPolicy policy, boolean sensed) {
        this.sensed = sensed;
        this.optics = optics;
        this.store = store;
        this.healers = healers;
        this.policy = policy;
    }

    /** From any thread: the job under way fails soon, unless it has begun to store its model. */
    void cancel() {
        cancelled = true;
    }

    private void requireNotCancelled() {
        if (cancelled) {
            throw new JobException("the device is stopping.");
        }
    }

    /** Whether drift can be answered with no person's help. */
    boolean canHeal(Model model) {
        return policy.heal() && healers.of(model) != null;
    }

    /** Answers drift that the probes found. */
    Outcome answerDrift(Model stale) {
        Model base = store.base();
        if (base.probes() != null && !base.id().equals(stale.id()) && !BenchTrial.isTruthTable(base) && isFresh(base)) {
            return checked(base);
        }
        if (policy.heal()) {
            return heal(stale);
        }
        if (stale.probes() == null) {
            return checked(withProbes(stale));
        }
        throw new JobException("drift.heal is false. Train the model again, or set it to true.");
    }

    /** Calibrates anew and keeps the masks. A model that cannot heal, and has no probes yet, just gets those. */
    Outcome heal(Model stale) {
        if (stale.probes() == null && healers.of(stale) == null) {
            return checked(withProbes(stale));
        }
        Model fresh = healer(stale).heal(stale, optics, stopIfCancelled);
        return drop(fresh) > REFUSE_DROP ? retrain(fresh) : checked(fresh);
    }

    Outcome retrain(Model weak) {
        Healer healer = healer(weak);
        Model learnt = healer.retrain(weak, optics, stopIfCancelled);
        // The speckle moved on while it learnt.
        Model fresh = healer.heal(drop(learnt) <= drop(weak) ? learnt : weak, optics, stopIfCancelled);
        if (drop(fresh) > REFUSE_DROP) {
            throw new JobException(String.format(
                    Locale.ROOT,
                    "the retrained model is %.0f points less accurate than the original. Run `specklet check`.",
                    100 * drop(fresh)));
        }
        return checked(fresh);
    }

    /** Gives {@code misfit} itself if its healer knows no better reading of the live cycles. */
    Outcome reconsider(Model misfit, List<float[]> liveCycles) {
        Healer healer = healers.of(misfit);
        Model better = healer == null ? null : healer.reconsider(misfit, liveCycles, stopIfCancelled);
        return new Outcome(better == null ? misfit : better, null, false, false);
    }

    /** A model that has drifted since it was trained is healed first. */
    Outcome install(Model candidate, Model active) {
        Watchability.require(candidate, canHeal(candidate));
        boolean stale = candidate.probes() == null || !isFresh(candidate);
        Outcome outcome = checked(
                stale && canHeal(candidate)
                        ? healer(candidate).heal(candidate, optics, stopIfCancelled)
                        : withProbes(candidate));
        requireNotCancelled();
        store.install(outcome.model(), active);
        return new Outcome(outcome.model(), outcome.match(), outcome.tried(), false);
    }

    Outcome rollBack(Model active, Consumer<Model> requireUsable) {
        Model predecessor = store.predecessor(active);
        if (predecessor == null) {
            throw new JobException("there is no earlier model.");
        }
        requireUsable.accept(predecessor);
        return install(predecessor, active);
    }

    private Healer healer(Model model) {
        Healer healer = healers.of(model);
        if (healer == null) {
            throw new JobException(
                    "the model does not hold the patterns that it was made from. Record and train it again.");
        }
        return healer;
    }

    private Model withProbes(Model model) {
        return model.probes() != null ? model : model.withProbes(Probes.capture(optics, model.plan()));
    }

    private boolean isFresh(Model model) {
        return requireNonNull(model.probes()).matchOn(optics).fieldCorrelation()
                >= policy.forModel(model, sensed).healBelow();
    }

    private Outcome checked(Model model) {
        Probes.Match match = requireNonNull(model.probes()).matchOn(optics);
        if (!(match.fieldCorrelation() >= policy.forModel(model, sensed).withholdBelow())) {
            throw new JobException(String.format(
                    Locale.ROOT,
                    "the speckle does not match model %s (field correlation %.2f)."
                            + " If it drifts faster than it can be calibrated, steady the bench.",
                    model.id(),
                    match.fieldCorrelation()));
        }
        BenchTrial trial = new BenchTrial(model);
        // New comparator references cannot pass until a person has set them; the probes watch for that.
        boolean tried = trial.possible() && !model.plan().readsComparators();
        String failure = tried ? trial.failure(optics, match.lightLevel()) : null;
        if (failure != null) {
            throw new JobException("model " + model.id() + " failed on the bench: " + failure
                    + ". If this goes on, run `specklet check`.");
        }
        return new Outcome(model, match, tried, drop(model) > RETRAIN_DROP + chance(model));
    }

    /** A model of pictures validates under noise that is drawn anew, so two of its scores differ by this much by chance. */
    private static double chance(Model model) {
        Validation validation = model.validation();
        if (validation == null || model.recipe().objects() == null) {
            return 0;
        }
        double[] interval = validation.interval();
        return (interval[1] - interval[0]) / STANDARD_ERRORS_IN_INTERVAL;
    }

    private double drop(Model model) {
        Validation then = store.base().validation();
        Validation now = model.validation();
        return then == null || now == null ? 0 : then.accuracy() - now.accuracy();
    }
}
