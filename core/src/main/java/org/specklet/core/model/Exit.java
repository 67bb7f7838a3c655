package org.specklet.core.model;

import org.specklet.core.store.Document;

/**
 * How a readout decides after one prefix of a cycle, and whether the cycle may end there.
 *
 * @param scale turns a class's score into log odds, with its bias added
 * @param biases make up for classes of unequal size
 * @param rule its score is minus the distance to the nearest prototype, and its lead is in log odds
 * @param sureMargin the cycle ends here if the chosen class is ahead by more than this,
 * @param sureDistance and the input is no farther than this from the nearest prototype
 */
public record Exit(float scale, float[] biases, RejectRule rule, float sureMargin, float sureDistance) {
    /** An exit that never ends a cycle early. */
    public Exit(float scale, float[] biases, RejectRule rule) {
        this(scale, biases, rule, Float.POSITIVE_INFINITY, 0);
    }

    public Exit stoppingAt(float margin, float distance) {
        return new Exit(scale, biases, rule, margin, distance);
    }

    /** The same, where an input that lies farther than this from every prototype is unknown. */
    public Exit rejectingBeyond(float distance) {
        return new Exit(scale, biases, rule.withMinScore(-distance), sureMargin, sureDistance);
    }

    public boolean canStop() {
        return sureMargin < Float.POSITIVE_INFINITY;
    }

    Document toDocument() {
        return new Document()
                .put("scale", scale)
                .put("biases", biases)
                .put("reject_rule", rule.toDocument())
                .put("sure_margin", sureMargin)
                .put("sure_distance", sureDistance);
    }

    static Exit from(Document document) {
        return new Exit(
                document.decimal("scale"),
                document.floats("biases"),
                RejectRule.from(document.child("reject_rule")),
                document.decimal("sure_margin"),
                document.decimal("sure_distance"));
    }
}
