package org.specklet.trainer.classifier;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Reason;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.model.Exit;
import org.specklet.core.model.Model;
import org.specklet.core.model.Network;
import org.specklet.core.model.Probes;
import org.specklet.core.model.Readout;
import org.specklet.core.model.Recipe;
import org.specklet.core.model.RejectRule;
import org.specklet.core.model.Stakes;
import org.specklet.core.model.Transform;
import org.specklet.core.model.Validation;
import org.specklet.core.model.Verdict;

/** A readout with its bounds set by cross-validation, and what that found out. */
public final class TrainedReadout {
    /** With nothing to calibrate on, a vote's scores are taken at this scale. */
    private static final float UNCALIBRATED_SCALE = 4;

    private final ScoringFit fit;
    private final Design design;
    private final Policy policy;
    private final CrossValidation known;
    private final Strangers randomPatterns;
    private final Readout readout;

    /** There are {@code randomPatterns} only if the rows are patterns. */
    TrainedReadout(ScoringFit fit, Design design, Policy policy, Strangers randomPatterns) {
        this.fit = fit;
        this.design = design;
        this.policy = policy;
        this.randomPatterns = randomPatterns;
        Stakes stakes = policy.stakes(fit.rows().names());
        known = CrossValidation.of(fit, requireNonNull(design.choice()), design.learnt());
        readout = new Readout(known.scoring(), exits(stakes), stakes);
    }

    private List<Exit> exits(Stakes stakes) {
        int prefixes = fit.prefixes().length;
        if (known.scored().isEmpty()) {
            RejectRule plain = new RejectRule(Float.NEGATIVE_INFINITY, Float.NEGATIVE_INFINITY, 1, 0);
            List<Exit> exits = Collections.nCopies(
                    prefixes,
                    new Exit(UNCALIBRATED_SCALE, new float[stakes.names().size()], plain));
            return bounded(exits, randomPatterns.seenBy(known.scoring(), exits, stakes));
        }
        Odds odds = new Odds(fit.rows(), known.scored());
        List<Exit> exits = IntStream.range(0, prefixes)
                .parallel()
                .mapToObj(prefix -> odds.exit(prefix, stakes))
                .toList();
        Strangers.Seen noise = randomPatterns.seenBy(known.scoring(), exits, stakes);
        Strangers.Seen strangers = randomPatterns.count() > 0
                ? noise
                : Strangers.mixed(fit.features(), fit.rows().all()).seenBy(known.scoring(), exits, stakes);
        return StopRule.applyTo(bounded(exits, noise), known, odds, stakes, strangers, policy.rejectRate());
    }

    private List<Exit> bounded(List<Exit> exits, Strangers.Seen noise) {
        return IntStream.range(0, exits.size())
                .mapToObj(prefix -> exits.get(prefix)
                        .rejectingBeyond(UnknownBound.of(
                                known.distances()[prefix], noise.distances(prefix), policy.rejectRate())))
                .toList();
    }

    /** The label of each row on a bench that stops when sure; null for a reject. */
    private List<@Nullable String> labels(List<HeldRow> rows) {
        Verdict verdict = new Verdict(readout.stakes());
        List<@Nullable String> labels = new ArrayList<>();
        for (HeldRow row : rows) {
            labels.add(reason(row, verdict) == null ? readout.label(verdict.chosen()) : null);
        }
        return labels;
    }

    /** Null if the row gets a label, which {@code verdict} then holds. */
    private @Nullable Reason reason(HeldRow row, Verdict verdict) {
        int prefix = row.exit(readout.exits(), verdict);
        return verdict.reason(readout.exits().get(prefix), row.distances()[prefix]);
    }

    private @Nullable Validation validation() {
        List<HeldRow> held = known.validating();
        if (held.isEmpty()) {
            return null;
        }
        List<String> truths = held.stream()
                .map(row -> readout.label(fit.rows().classOf(row.row())))
                .toList();
        List<@Nullable String> given = labels(held);
        Verdict verdict = new Verdict(readout.stakes());
        Map<Integer, HeldRow> byRow = held.stream().collect(Collectors.toMap(HeldRow::row, row -> row));
        Validation validation = Validation.of(
                        truths, given, index -> held.get(index).row())
                .withReasons(row -> reason(requireNonNull(byRow.get(row)), verdict));
        // The design effect of survey sampling: the variance over specimens, against that of independent rows.
        double accuracy = validation.accuracy();
        Map<Integer, Double> surplus = new HashMap<>();
        for (int i = 0; i < held.size(); i++) {
            surplus.merge(
                    fit.rows().specimenOf(held.get(i).row()),
                    (truths.get(i).equals(given.get(i)) ? 1 : 0) - accuracy,
                    Double::sum);
        }
        double independent = held.size() * accuracy * (1 - accuracy);
        double clustered =
                surplus.values().stream().mapToDouble(sum -> sum * sum).sum();
        return independent > 0 ? validation.withRedundancy((float) Math.max(1, clustered / independent)) : validation;
    }

    /** {@code recipe} gains the settings that healing needs. */
    public Model toModel(BenchSpec spec, ExposurePlan plan, @Nullable Probes probes, Recipe recipe) {
        Map<String, String> settings = new HashMap<>(design.settings(fit.rows().size()));
        settings.putAll(policy.settings());
        return new Model(
                spec,
                plan,
                new Network(new Transform(fit.features().gains(), true), List.of(), readout),
                recipe.withSettings(settings),
                probes,
                validation());
    }

    /** The model, with the findings that a user should hear. */
    public TrainedClassifier toClassifier(BenchSpec spec, ExposurePlan plan, @Nullable Probes probes, Recipe recipe) {
        int detectors = fit.prefixes()[0];
        Verdict verdict = new Verdict(readout.stakes());
        return new TrainedClassifier(
                toModel(spec, plan, probes, recipe),
                this::randomPatternsRejected,
                known.validating().stream()
                        .mapToInt(row -> fit.prefixes()[row.exit(readout.exits(), verdict)] / detectors)
                        .average()
                        .orElse(Double.NaN),
                () -> LearningCurve.of(fit, design, known.validating()),
                this::tradeOff);
    }

    private double randomPatternsRejected() {
        return (double) Collections.frequency(labels(randomPatterns.judgedBy(known.scoring())), null)
                / randomPatterns.count();
    }

    private @Nullable TradeOff tradeOff() {
        return known.validating().isEmpty() ? null : TradeOff.ofTraining(fit, readout, known.validating());
    }
}
