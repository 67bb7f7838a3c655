package org.specklet.core.model;

import org.jspecify.annotations.Nullable;
import org.specklet.core.Reason;
import org.specklet.core.store.Document;

/**
 * When the best class is too poor to name, and how sure the rest are.
 *
 * @param minScore a best score below this is an unknown input
 * @param minLead a lead that is not above this is ambiguous
 * @param slope confidence is the logistic function of {@code slope * lead + intercept}
 */
public record RejectRule(float minScore, float minLead, float slope, float intercept) {
    /** Rejects only ties. Its confidence is not calibrated. */
    public static final RejectRule NONE = new RejectRule(Float.NEGATIVE_INFINITY, 0, 10, 0);

    /** (best - second) / (|best| + |second|). */
    public static float lead(float best, float second) {
        float size = Math.abs(best) + Math.abs(second);
        return Float.isInfinite(size) ? 1 : size == 0 ? 0 : (best - second) / size;
    }

    public RejectRule withMinScore(float least) {
        return new RejectRule(least, minLead, slope, intercept);
    }

    /** Why the best class must not be named; null if it may. */
    public @Nullable Reason reason(float score, float lead) {
        return !(score >= minScore) ? Reason.UNKNOWN_INPUT : !(lead > minLead) ? Reason.AMBIGUOUS : null;
    }

    public float confidence(float lead) {
        return (float) (1 / (1 + Math.exp(-(slope * lead + intercept))));
    }

    Document toDocument() {
        return new Document()
                .put("min_score", minScore)
                .put("min_lead", minLead)
                .put("slope", slope)
                .put("intercept", intercept);
    }

    static RejectRule from(Document document) {
        return new RejectRule(
                document.decimal("min_score"),
                document.decimal("min_lead"),
                document.decimal("slope"),
                document.decimal("intercept"));
    }
}
