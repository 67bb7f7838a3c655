package org.specklet.app.page;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.specklet.core.model.BestClass;
import org.specklet.core.model.Decision;
import org.specklet.core.model.SparseLayer;
import org.specklet.core.result.Result;

/** Turns a cycle's scores into probabilities that agree with its result's confidence. */
final class Probabilities {
    private Probabilities() {}

    /** One for each class. The class that was named has the confidence, and the others share the rest by their odds. */
    static float[] of(Decision decision, float[] scores, Result result) {
        float best = scores[BestClass.best(scores)];
        int named = result.label() == null ? -1 : decision.names().indexOf(result.label());
        double[] logOdds = IntStream.range(0, scores.length)
                .mapToDouble(
                        index -> index == named ? Double.NEGATIVE_INFINITY : logOdds(decision, scores[index], best))
                .toArray();
        double highest = Arrays.stream(logOdds).max().orElseThrow();
        double[] odds = Arrays.stream(logOdds)
                .map(value -> Double.isFinite(value) ? Math.exp(value - highest) : 0)
                .toArray();
        double total = Math.max(1, Arrays.stream(odds).sum());
        double rest = named < 0 ? 1 : 1 - result.confidence();
        float[] probabilities = new float[scores.length];
        for (int index = 0; index < scores.length; index++) {
            probabilities[index] = index == named ? result.confidence() : (float) (rest * odds[index] / total);
        }
        return probabilities;
    }

    /** Against the best class. */
    private static double logOdds(Decision decision, float score, float best) {
        if (!(score > SparseLayer.LOWEST)) {
            return Double.NEGATIVE_INFINITY;
        }
        return decision instanceof BestClass pooled
                ? -Math.max(0, pooled.rejectRule().slope()) * pooled.pooling().lead(best, score)
                : score - best;
    }
}
