package org.specklet.trainer.deepses;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Progress;
import org.specklet.core.model.BestClass;
import org.specklet.core.model.RejectRule;
import org.specklet.core.model.Threshold;
import org.specklet.core.model.Validation;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.trainer.validation.RejectRules;
import org.specklet.trainer.validation.Trial;

/**
 * The decision that suits a bank of memories, and how it scores through the calibrated medium.
 *
 * @param gate the threshold of the paper's rule; null for the others
 * @param shortlistBar a share of a winner's response that its preview safely reaches; 0 if all memories are needed
 */
record Judgement(BestClass decision, @Nullable Threshold gate, float shortlistBar, Validation validation) {
    /** The bar is this far down from the worst preview of any winner, which only so many queries can tell. */
    private static final float BAR_SAFETY = 0.6f;

    private static final int MIN_QUERIES_FOR_BAR = 200;
    private static final List<Threshold> GATES = IntStream.range(12, 40)
            .mapToObj(step -> Threshold.above(step / 40f))
            .toList();

    static Judgement of(MemoryBank bank, Dataset data, MemorySettings settings, Progress progress) {
        List<String> names = data.classes();
        int[] classOfUnit = data.samples().stream()
                .mapToInt(sample -> Collections.binarySearch(names, Objects.requireNonNull(sample.label())))
                .toArray();
        boolean integrates = settings.kind() == MemorySettings.Kind.THRESHOLD_AND_INTEGRATE;
        BestClass decision = new BestClass(
                names,
                classOfUnit,
                integrates ? BestClass.Pooling.SUM : BestClass.Pooling.MAX,
                RejectRule.NONE,
                Math.min(settings.matches(), names.size()));
        List<Queries.Query> queries =
                settings.kind() == MemorySettings.Kind.CONTENT_ADDRESS ? Queries.damaged(data) : Queries.heldOut(data);
        return integrates ? integrating(bank, decision, queries, progress) : best(bank, decision, queries, progress);
    }

    /** A query's trial, and the share of the best response that its preview showed. */
    private record Answer(Trial trial, float previewShare) {}

    private static Judgement best(MemoryBank bank, BestClass decision, List<Queries.Query> queries, Progress progress) {
        List<Answer> answers = bank.show("Validating", patterns(queries), progress, (index, light) -> {
            float[] responses = responses(bank, queries.get(index), light);
            int best = BestClass.best(responses);
            return new Answer(
                    queries.get(index).judge(decision, responses),
                    responses[best] > 0 ? bank.preview(best, light) / responses[best] : 1);
        });
        List<Trial> trials = answers.stream().map(Answer::trial).toList();
        RejectRule rule = RejectRules.fit(
                trials, bestResponsesToStrangers(bank, queries.get(0).pattern().size()));
        // A list of matches reaches down to memories that are far from winning.
        float bar = decision.matches() > 1 ? 0 : shortlistBar(answers);
        return new Judgement(decision.withRejectRule(rule), null, bar, Trial.validation(trials, rule));
    }

    private static double[] bestResponsesToStrangers(MemoryBank bank, int inputs) {
        return bank
                .show("", RejectRules.strangers(inputs), Progress.SILENT, (index, light) -> bank.responses(light))
                .stream()
                .mapToDouble(responses -> responses[BestClass.best(responses)])
                .toArray();
    }

    private static float shortlistBar(List<Answer> answers) {
        float worst = answers.stream().map(Answer::previewShare).reduce(1f, Math::min);
        return answers.size() < MIN_QUERIES_FOR_BAR ? 0 : BAR_SAFETY * worst;
    }

    /** The paper does not give its threshold, so the one that validates best is taken. */
    private static Judgement integrating(
            MemoryBank bank, BestClass decision, List<Queries.Query> queries, Progress progress) {
        List<List<Trial>> byQuery = bank.show("Validating", patterns(queries), progress, (index, light) -> {
            float[] responses = responses(bank, queries.get(index), light);
            return GATES.stream()
                    .map(gate -> queries.get(index).judge(decision, gated(responses, gate)))
                    .toList();
        });
        return IntStream.range(0, GATES.size())
                .mapToObj(gate -> {
                    List<Trial> trials =
                            byQuery.stream().map(byGate -> byGate.get(gate)).toList();
                    RejectRule fitted = RejectRules.fit(trials, new double[0]);
                    RejectRule rule = new RejectRule(Float.MIN_NORMAL, 0, fitted.slope(), fitted.intercept());
                    return new Judgement(
                            decision.withRejectRule(rule), GATES.get(gate), 0, Trial.validation(trials, rule));
                })
                .max(Comparator.comparingInt(judgement -> judgement.validation().correct()))
                .orElseThrow();
    }

    private static List<Pattern> patterns(List<Queries.Query> queries) {
        return queries.stream().map(Queries.Query::pattern).toList();
    }

    private static float[] responses(MemoryBank bank, Queries.Query query, float[] intensities) {
        float[] responses = bank.responses(intensities);
        IntStream.range(0, responses.length).filter(query.hidden()).forEach(index -> responses[index] = 0);
        return responses;
    }

    private static float[] gated(float[] responses, Threshold gate) {
        float[] gated = new float[responses.length];
        for (int index = 0; index < gated.length; index++) {
            gated[index] = gate.isHigh(responses[index]) ? responses[index] : 0;
        }
        return gated;
    }
}
