package org.specklet.app.drift;

import java.util.Arrays;
import java.util.List;
import org.specklet.core.math.Rows;
import org.specklet.core.model.Healer;
import org.specklet.core.model.Model;
import org.specklet.core.model.Validation;

/**
 * Watches a model that could not be tried on the bench against the live inputs. One that does not fit finds too many of
 * them unknown, and mislabels many of the rest. This is Page's cumulative sum test on the share of unknown inputs.
 */
final class FitWatch {
    private static final double MIN_FIT_SHARE = 0.04;
    private static final double MAX_FIT_SHARE = 0.6;
    private static final double FIT_SHARE_MARGIN = 1.5;

    /** A misfit finds this much more of its inputs unknown. */
    private static final double MISFIT_EXCESS = 0.3;

    /** Seven unknown inputs in a row reach this. At the share that fits, chance does so less than once in a million. */
    private static final double MISFIT_LOG_ODDS = 14;

    /** A model that has fitted this many inputs is proven. Later strangers say nothing against it. */
    private static final int PROOF_INPUTS = 100;

    private static final int USUAL_SHARE_INPUTS = 200;
    private static final int INPUTS_BETWEEN_OPINIONS = 64;

    /** On a medium that the model has never met, objects choose the conjugates. It is asked after each such number. */
    private static final int DECIDING_CYCLES = 8;

    private static final int KEPT_CYCLES = 32;
    private static final int KEPT_READINGS = 1 << 16;

    private float[][] cycles = new float[0][];
    private double usualShare;
    private double unknownStep;
    private double knownStep;
    private double logOdds;
    private boolean proven = true;
    private boolean misfit;
    private boolean deciding;
    private long inputs;
    private long wholeCycles;
    private long opinionDueInputs;

    /** Starts afresh. {@code tried} says whether the model has been tried on real light. */
    void watch(Model model, boolean tried) {
        misfit = false;
        follow(model, tried);
    }

    /** Goes on with a healed model. A new calibration does not mend a misfit, so that stands until inputs fit again. */
    void follow(Model model, boolean tried) {
        // With one class, a stranger is just a bad part, and a misfit has no wrong class to give.
        deciding = model.recipe().awaitsLiveObjects();
        proven = !deciding && (tried || model.network().decision().names().size() == 1);
        misfit &= !proven;
        logOdds = misfit ? logOdds : 0;
        inputs = 0;
        wholeCycles = 0;
        opinionDueInputs = 1;
        Validation validation = model.validation();
        double validatedShare = validation == null ? 0 : (double) validation.rejected() / validation.rows();
        double share = Math.min(
                MAX_FIT_SHARE, Math.max(MIN_FIT_SHARE, FIT_SHARE_MARGIN * Math.max(usualShare, validatedShare)));
        unknownStep = Math.log((share + MISFIT_EXCESS) / share);
        knownStep = Math.log((1 - share - MISFIT_EXCESS) / (1 - share));
        int readings = model.network().readings();
        int kept = deciding ? Healer.ENOUGH_LIVE_CYCLES : Math.max(1, Math.min(KEPT_CYCLES, KEPT_READINGS / readings));
        cycles = new float[proven ? 0 : kept][readings];
    }

    /** Hears of a cycle that was classified in trusted light, by its first {@code count} readings. Allocates nothing. */
    void observe(boolean unknown, float[] readings, int count, float inverseLightLevel) {
        if (proven) {
            usualShare += ((unknown ? 1 : 0) - usualShare) / USUAL_SHARE_INPUTS;
            return;
        }
        inputs++;
        if (count == readings.length) {
            Rows.scale(readings, inverseLightLevel, cycles[(int) (wholeCycles++ % cycles.length)]);
        }
        if (deciding) {
            return;
        }
        logOdds = Math.max(0, Math.min(MISFIT_LOG_ODDS, logOdds + (unknown ? unknownStep : knownStep)));
        misfit = logOdds == MISFIT_LOG_ODDS || (misfit && logOdds > 0);
        proven = logOdds == 0 && inputs >= PROOF_INPUTS;
    }

    boolean misfit() {
        return misfit;
    }

    /** Whether it is time to ask the healer for another reading of its calibration. */
    boolean wantsSecondOpinion() {
        return (deciding ? wholeCycles >= DECIDING_CYCLES : misfit) && inputs >= opinionDueInputs;
    }

    /** Copies of the latest whole cycles, for that opinion. */
    List<float[]> takeLiveCycles() {
        opinionDueInputs = inputs + (deciding ? DECIDING_CYCLES : INPUTS_BETWEEN_OPINIONS);
        return Arrays.stream(cycles).limit(wholeCycles).map(float[]::clone).toList();
    }
}
