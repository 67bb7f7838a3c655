package org.specklet.core.model;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.specklet.core.math.Rows;

/**
 * Takes one input through a {@link Scoring}, prefix by prefix, so that no feature is worked on twice. It allocates
 * nothing once made, and one thread owns it.
 */
public final class ScoringPass {
    private final Scoring scoring;
    private final float[] centred;
    private final float[] whitened;
    private final Distances distances;
    private final float[] hiddenSums;
    private final float[] hiddenOutputs;
    private int prefix = -1;

    public ScoringPass(Scoring scoring) {
        this.scoring = scoring;
        centred = new float[scoring.whitener().size()];
        whitened = new float[centred.length];
        distances = new Distances(scoring.prototypes(), scoring.prefixes());
        int hiddenUnits = scoring.scorer() instanceof Scorer.Perceptron network ? network.hiddenUnits() : 0;
        hiddenSums = new float[hiddenUnits];
        hiddenOutputs = new float[hiddenUnits];
    }

    /** Readies it for another input. */
    public void restart() {
        prefix = -1;
        Arrays.fill(whitened, 0);
        Arrays.fill(hiddenSums, 0);
        distances.restart();
    }

    /** Takes in the features up to one of {@link Scoring#prefixes}, by its index. It never goes back. */
    public void moveTo(int wanted, float[] features) {
        while (prefix < wanted) {
            int from = prefix < 0 ? 0 : scoring.prefixes()[prefix];
            int to = scoring.prefixes()[++prefix];
            System.arraycopy(features, from, centred, from, to - from);
            scoring.whitener().add(centred, from, to, whitened);
            if (scoring.scorer() instanceof Scorer.Perceptron network) {
                Rows.addCombination(network.weights(), whitened, 1, from, to, hiddenSums);
            }
        }
    }

    /** Fills a score for each class. */
    public void score(float[] scores) {
        if (scoring.scorer() instanceof Scorer.Perceptron network) {
            network.heads().get(prefix).apply(hiddenSums, hiddenOutputs, scores);
        } else if (scoring.scorer() instanceof Scorer.Vote vote) {
            distances.moveTo(prefix, whitened);
            distances.vote(vote.sharpness()[prefix], scores);
        }
    }

    /** The distance to the nearest prototype. */
    public float distance() {
        distances.moveTo(prefix, whitened);
        return distances.toNearest();
    }

    /** The same among some prototypes only, so that training can measure a row that is one itself. */
    public float distanceAmong(IntPredicate prototypes) {
        distances.moveTo(prefix, whitened);
        return distances.toNearest(prototypes);
    }
}
