package org.specklet.core.model;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Reason;

/**
 * What an {@link Exit} makes of one input's scores. Training sets its bounds with this same class. It is overwritten by
 * the next input, so that deciding allocates nothing.
 */
public final class Verdict {
    /** Bounds a lead, which is infinite where there is no rival. */
    private static final float MAX_LOG_ODDS = 30;

    private final Stakes stakes;
    private final float[] logOdds;
    private final float[] logRisks;
    private int chosen;
    private float margin;
    private float lead;

    public Verdict(Stakes stakes) {
        this.stakes = stakes;
        logOdds = new float[stakes.names().size()];
        logRisks = new float[logOdds.length];
    }

    /** Chooses the class that it would cost most to miss. */
    public Verdict weigh(Exit exit, float[] unitScores) {
        Arrays.fill(logOdds, Float.NEGATIVE_INFINITY);
        Arrays.fill(logRisks, Float.NEGATIVE_INFINITY);
        for (int unit = 0; unit < unitScores.length; unit++) {
            int index = stakes.classOfUnit()[unit];
            float odds = exit.scale() * unitScores[unit] + exit.biases()[unit];
            logOdds[index] = Math.max(logOdds[index], odds);
            logRisks[index] = Math.max(logRisks[index], odds + stakes.logCosts()[unit]);
        }
        chosen = BestClass.best(logRisks);
        margin = ahead(logRisks);
        lead = ahead(logOdds);
        return this;
    }

    private float ahead(float[] values) {
        return Math.min(MAX_LOG_ODDS, values[chosen] - BestClass.rival(values, chosen));
    }

    public int chosen() {
        return chosen;
    }

    /** How far the chosen class is ahead, costs included. */
    public float margin() {
        return margin;
    }

    /** The same without costs, which sets the confidence. It is negative where a cost decided. */
    public float lead() {
        return lead;
    }

    float[] logOdds() {
        return logOdds;
    }

    /** Whether the cycle may end at this exit, provided that the input is near enough. */
    public boolean isClear(Exit exit) {
        return margin > exit.sureMargin() && isConfident(exit);
    }

    private boolean isConfident(Exit exit) {
        return margin > 0 && (stakes.minConfidence() == 0 || exit.rule().confidence(lead) >= stakes.minConfidence());
    }

    /** Why the chosen class must not be named; null if it may. */
    public @Nullable Reason reason(Exit exit, float distance) {
        Reason reason = exit.rule().reason(-distance, lead);
        return reason == null && !isConfident(exit) ? Reason.AMBIGUOUS : reason;
    }
}
