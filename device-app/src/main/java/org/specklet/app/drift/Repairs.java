package org.specklet.app.drift;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import java.util.function.Consumer;
import org.specklet.core.JobException;
import org.specklet.core.Progress;
import org.specklet.core.bench.Optics;
import org.specklet.core.model.Healer;
import org.specklet.core.model.Healers;
import org.specklet.core.model.Model;
import org.specklet.core.model.Probes;
import org.specklet.core.model.Validation;

/** The jobs that change a device's model. Each runs on a worker thread, and gives a model that has passed on the bench. */
final class Repairs {
    /** A refreshed model that validates this far below its base has its masks learnt again, while it labels. */
    private static final double RELEARN_DROP = 0.01;

    /** One that stays this far below is not used: more than drift is wrong. */
    private static final double REFUSE_DROP = 0.1;

    private final Optics optics;
    private final Lineage lineage;
    private final DriftPolicy policy;
    private final Healers healers;

    /**
     * A model ready for use.
     *
     * @param lightLevel the light that it was tried in, as a multiple of its own
     * @param saved whether the lineage already holds it
     * @param fallen whether it would gain by learning everything again
     */
    record Outcome(Model model, float lightLevel, boolean saved, boolean fallen) {}

    private record Match(float fieldCorrelation, float lightLevel) {}

    Repairs(Optics optics, Lineage lineage, DriftPolicy policy, Healers healers) {
        this.healers = healers;
        this.optics = optics;
        this.lineage = lineage;
        this.policy = policy;
    }

    /** Answers drift that the probes found. */
    Outcome heal(Model stale) {
        Model base = lineage.base();
        if (base.probes() != null && !base.id().equals(stale.id()) && !BenchTrial.isTruthTable(base)) {
            Match match = match(base);
            if (match.fieldCorrelation() >= policy.healBelow()) {
                return new Outcome(base, match.lightLevel(), false, false);
            }
        }
        if (stale.probes() == null && !(policy.heal() && healers.of(stale) != null)) {
            return tried(stale.withProbes(Probes.capture(optics, stale.plan())));
        }
        if (!policy.heal()) {
            throw new JobException("drift.heal is false. Train the model again, or set it to true.");
        }
        return recalibrate(stale);
    }

    Outcome recalibrate(Model stale) {
        Model fresh = healer(stale).heal(stale, optics, Progress.SILENT);
        return drop(fresh) > REFUSE_DROP ? relearn(fresh) : tried(fresh);
    }

    Outcome relearn(Model weak) {
        Healer healer = healer(weak);
        Model learnt = healer.retrain(weak, optics, Progress.SILENT);
        // The speckle moved on while it learnt.
        Model fresh = healer.heal(drop(learnt) <= drop(weak) ? learnt : weak, optics, Progress.SILENT);
        if (drop(fresh) > REFUSE_DROP) {
            throw new JobException(String.format(
                    Locale.ROOT,
                    "the retrained model is %.0f points less accurate than the original. Run `specklet check`.",
                    100 * drop(fresh)));
        }
        return tried(fresh);
    }

    /** A model that has drifted since it was trained is healed first. */
    Outcome install(Model candidate, Model active) {
        Watchability.require(candidate, policy.heal() && healers.of(candidate) != null);
        Outcome outcome;
        boolean current = candidate.probes() != null && match(candidate).fieldCorrelation() >= policy.healBelow();
        if (!current && policy.heal() && healers.of(candidate) != null) {
            outcome = tried(healer(candidate).heal(candidate, optics, Progress.SILENT));
        } else {
            outcome = tried(
                    candidate.probes() == null
                            ? candidate.withProbes(Probes.capture(optics, candidate.plan()))
                            : candidate);
        }
        lineage.install(outcome.model(), active);
        return new Outcome(outcome.model(), outcome.lightLevel(), true, false);
    }

    Outcome rollBack(Model active, Consumer<Model> requireUsable) {
        Model predecessor = lineage.predecessor(active);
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

    private Outcome tried(Model model) {
        Match match = match(model);
        if (!(match.fieldCorrelation() >= policy.withholdBelow())) {
            throw new JobException(String.format(
                    Locale.ROOT,
                    "the speckle does not match model %s (field correlation %.2f)."
                            + " If it drifts faster than it can be calibrated, steady the bench.",
                    model.id(),
                    match.fieldCorrelation()));
        }
        // New comparator references cannot pass until a person has set them; the probes watch for that.
        String failure =
                model.plan().readsComparators() ? null : new BenchTrial(model).failure(optics, match.lightLevel());
        if (failure != null) {
            throw new JobException("model " + model.id() + " failed on the bench: " + failure
                    + ". If this goes on, run `specklet check`.");
        }
        return new Outcome(model, match.lightLevel(), false, drop(model) > RELEARN_DROP);
    }

    private Match match(Model model) {
        Probes probes = requireNonNull(model.probes());
        float[] live = new float[probes.readings().length];
        optics.read(probes.plan(), null, live);
        return new Match(probes.fieldCorrelation(live), probes.lightLevel(live));
    }

    private double drop(Model model) {
        Validation then = lineage.base().validation();
        Validation now = model.validation();
        return then == null || now == null ? 0 : then.accuracy() - now.accuracy();
    }
}
