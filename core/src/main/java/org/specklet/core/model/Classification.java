package org.specklet.core.model;

import org.jspecify.annotations.Nullable;
import org.specklet.core.Reason;

/** What a classifier made of one cycle. It is overwritten by the next, so that classifying allocates nothing. */
public final class Classification {
    public static final int NO_OUTCOME = -1;

    private final Decision decision;
    private final float[] scores;
    private int outcome = NO_OUTCOME;
    private float confidence;
    private int readings;
    private @Nullable Reason reason;

    public Classification(Decision decision) {
        this.decision = decision;
        this.scores = new float[decision.names().size()];
    }

    void restOn(int readings) {
        this.readings = readings;
    }

    void accept(int outcome, float confidence) {
        this.outcome = outcome;
        this.confidence = confidence;
        this.reason = null;
    }

    void reject(Reason reason) {
        this.outcome = NO_OUTCOME;
        this.confidence = 0;
        this.reason = reason;
    }

    public Decision decision() {
        return decision;
    }

    /** Takes on another classification by the same decision, without allocating. */
    public void copyFrom(Classification other) {
        System.arraycopy(other.scores, 0, scores, 0, scores.length);
        outcome = other.outcome;
        confidence = other.confidence;
        reason = other.reason;
        readings = other.readings;
    }

    /** The index of the class, the bits as a number, or {@link #NO_OUTCOME}. */
    public int outcome() {
        return outcome;
    }

    public @Nullable String label() {
        return outcome == NO_OUTCOME ? null : decision.label(outcome);
    }

    public float confidence() {
        return confidence;
    }

    /** How many of the cycle's readings it took. */
    public int readings() {
        return readings;
    }

    /** Null when there is a label. */
    public @Nullable Reason reason() {
        return reason;
    }

    /** One for each of {@link Decision#names}. */
    public float[] scores() {
        return scores;
    }
}
