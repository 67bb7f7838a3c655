package org.specklet.core.model;

import java.util.Arrays;
import java.util.List;
import org.specklet.core.Reason;
import org.specklet.core.store.Document;

/**
 * Pools units into classes and names the best. Regrouping or renaming classes changes nothing else in a model.
 *
 * @param classOfUnit an index into {@code names} for each unit of the last layer
 * @param matches how many of the best classes a result lists; 0 for the label alone
 */
public record BestClass(List<String> names, int[] classOfUnit, Pooling pooling, RejectRule rejectRule, int matches)
        implements LayerDecision {
    static final String TYPE = "best_class";
    private static final float MAX_LOG_ODDS = 30;
    private static final float SOFT_REACH = 5.5f;
    private static final float LOG_2 = (float) Math.log(2);

    /** How the units of one class make its score. */
    public enum Pooling {
        MAX,
        SUM,
        /** Close to log Σ exp(unit): units that come near the best of their class add to it. */
        SOFT;

        /** How far the best score is ahead. Soft scores are log odds; the others have a unit, which is divided out. */
        public float lead(float best, float second) {
            return this == SOFT ? Math.min(best - second, MAX_LOG_ODDS) : RejectRule.lead(best, second);
        }
    }

    public BestClass {
        names = List.copyOf(names);
        int classes = names.size();
        if (classes == 0
                || matches < 0
                || Arrays.stream(classOfUnit).anyMatch(index -> index < 0 || index >= classes)) {
            throw new IllegalArgumentException("every unit needs one of the named classes");
        }
    }

    @Override
    public int inputs() {
        return classOfUnit.length;
    }

    @Override
    public String label(int outcome) {
        return names.get(outcome);
    }

    @Override
    public void decide(float[] values, Classification result) {
        float[] scores = result.scores();
        pool(values, scores);
        int best = best(scores);
        float lead = lead(scores, best);
        Reason reason = rejectRule.reason(scores[best], lead);
        if (reason == null) {
            result.accept(best, rejectRule.confidence(lead));
        } else {
            result.reject(reason);
        }
    }

    public BestClass withRejectRule(RejectRule rule) {
        return new BestClass(names, classOfUnit, pooling, rule, matches);
    }

    /** Fills the score of each class. A unit of minus infinity adds nothing, unless the pooling is a sum. */
    public void pool(float[] values, float[] scores) {
        Arrays.fill(scores, pooling == Pooling.SUM ? 0 : Float.NEGATIVE_INFINITY);
        float reach = pooling == Pooling.SOFT ? SOFT_REACH : 0;
        for (int unit = 0; unit < classOfUnit.length; unit++) {
            int index = classOfUnit[unit];
            if (pooling == Pooling.SUM) {
                scores[index] += values[unit];
            } else if (values[unit] > scores[index] - reach) {
                scores[index] = pooling == Pooling.MAX ? values[unit] : softMax(scores[index], values[unit]);
            }
        }
    }

    /** log(exp a + exp b) to within 0.02. A polynomial is quicker, and gives the same bits on every processor. */
    private static float softMax(float a, float b) {
        float nearness = Math.max(0, 1 - Math.abs(a - b) / SOFT_REACH);
        return Math.max(a, b) + LOG_2 * (nearness * nearness) * (nearness * nearness);
    }

    public static int best(float[] scores) {
        int best = 0;
        for (int index = 1; index < scores.length; index++) {
            best = scores[index] > scores[best] ? index : best;
        }
        return best;
    }

    /** The lead of class {@code best} over its nearest rival. */
    public float lead(float[] scores, int best) {
        return pooling.lead(scores[best], rival(scores, best));
    }

    /** The highest score but that of class {@code best}. */
    static float rival(float[] scores, int best) {
        float second = Float.NEGATIVE_INFINITY;
        for (int index = 0; index < scores.length; index++) {
            second = index != best && scores[index] > second ? scores[index] : second;
        }
        return second;
    }

    @Override
    public Document toDocument() {
        return new Document()
                .put("type", TYPE)
                .putTexts("names", names)
                .put("class_of_unit", classOfUnit)
                .put("pooling", pooling)
                .put("reject_rule", rejectRule.toDocument())
                .put("matches", matches);
    }

    static BestClass from(Document document) {
        return new BestClass(
                document.texts("names"),
                document.ints("class_of_unit"),
                document.choice("pooling", Pooling.class),
                RejectRule.from(document.child("reject_rule")),
                document.integer("matches"));
    }
}
