package org.specklet.core.model;

import java.util.Arrays;
import org.specklet.core.math.Rows;

/** The squared distances from one input to every prototype, which grow prefix by prefix. It allocates nothing once made. */
final class Distances {
    /** A prototype whose vote is below this share of the nearest one's is not counted. */
    private static final double LEAST_VOTE = 0.02;

    /** By sharpness: the multiple of the least distance at which a vote falls to {@link #LEAST_VOTE}. */
    private static final float[] REACH = new float[Scorer.Vote.MAX_SHARPNESS + 1];

    static {
        for (int sharpness = 0; sharpness < REACH.length; sharpness++) {
            REACH[sharpness] = (float) StrictMath.pow(LEAST_VOTE, -1.0 / (1 << sharpness));
        }
    }

    private final Prototypes prototypes;
    private final int[] prefixes;

    /** What each prefix adds to each prototype's squared length. */
    private final float[][] squares;

    private final int[] starts;

    /** |p|² - 2 p·x, which is half the arithmetic of |p - x|². {@link #offset} holds the rest. */
    private final float[] partial;

    private final float[] leastOfClass;
    private final float[] nearest;
    private float offset;
    private float floor;
    private int prefix = -1;
    private int nearestClass;

    Distances(Prototypes prototypes, int[] prefixes) {
        this.prototypes = prototypes;
        this.prefixes = prefixes;
        squares = new float[prefixes.length][prototypes.size()];
        for (int index = 0; index < prefixes.length; index++) {
            for (int i = index == 0 ? 0 : prefixes[index - 1]; i < prefixes[index]; i++) {
                Rows.addProduct(prototypes.features()[i], prototypes.features()[i], squares[index]);
            }
        }
        starts = new int[prototypes.counts().length + 1];
        for (int index = 1; index < starts.length; index++) {
            starts[index] = starts[index - 1] + prototypes.counts()[index - 1];
        }
        partial = new float[prototypes.size()];
        leastOfClass = new float[prototypes.counts().length];
        nearest = new float[prototypes.neighbours()];
    }

    void restart() {
        prefix = -1;
    }

    /** Takes in the features up to a prefix. The same prefixes are summed in the same order, whichever are asked for. */
    void moveTo(int wanted, float[] whitened) {
        if (wanted == prefix) {
            return;
        }
        while (prefix < wanted) {
            int from = prefix < 0 ? 0 : prefixes[prefix];
            prefix++;
            if (from == 0) {
                System.arraycopy(squares[0], 0, partial, 0, partial.length);
                offset = 0;
            } else {
                Rows.addScaled(squares[prefix], 1, partial);
            }
            Rows.addCombination(prototypes.features(), whitened, -2, from, prefixes[prefix], partial);
            for (int i = from; i < prefixes[prefix]; i++) {
                offset += whitened[i] * whitened[i];
            }
        }
        floor = prototypes.floor() * prefixes[prefix];
        nearestClass = 0;
        for (int index = 0; index < leastOfClass.length; index++) {
            leastOfClass[index] = least(starts[index], starts[index + 1]);
            nearestClass = leastOfClass[index] < leastOfClass[nearestClass] ? index : nearestClass;
        }
    }

    private float least(int from, int to) {
        float least = Float.POSITIVE_INFINITY;
        for (int i = from; i < to; i++) {
            if (partial[i] < least) {
                least = partial[i];
            }
        }
        return least;
    }

    private float squared(float partialDistance) {
        return Math.max(0, partialDistance + offset) + floor;
    }

    /** Each prototype votes 1 / d^p, for its squared distance d and p = 2^sharpness. A score is the log of a class's sum, over p. */
    void vote(int sharpness, float[] scores) {
        float limit = REACH[sharpness] * squared(leastOfClass[nearestClass]) - floor - offset;
        for (int index = 0; index < scores.length; index++) {
            float least = squared(leastOfClass[index]);
            // StrictMath gives the same bits on every processor, so a workstation replays a Pi's results exactly.
            double score = -StrictMath.log(least);
            if (leastOfClass[index] < limit) {
                score += StrictMath.log(votes(index, least, limit, sharpness)) / (1 << sharpness);
            }
            scores[index] = (float) score;
        }
    }

    private float votes(int index, float least, float limit, int sharpness) {
        float sum = 0;
        for (int i = starts[index]; i < starts[index + 1]; i++) {
            if (partial[i] < limit) {
                float vote = least / squared(partial[i]);
                for (int squaring = 0; squaring < sharpness; squaring++) {
                    vote *= vote;
                }
                sum += vote;
            }
        }
        return sum;
    }

    /** The mean distance to the nearest few prototypes. */
    float toNearest() {
        Arrays.fill(nearest, Float.POSITIVE_INFINITY);
        gatherNearest(nearestClass);
        for (int index = 0; index < leastOfClass.length; index++) {
            if (index != nearestClass && leastOfClass[index] < nearest[nearest.length - 1]) {
                gatherNearest(index);
            }
        }
        float sum = 0;
        for (float distance : nearest) {
            sum += (float) Math.sqrt(squared(distance));
        }
        return sum / nearest.length;
    }

    private void gatherNearest(int index) {
        float farthest = nearest[nearest.length - 1];
        for (int i = starts[index]; i < starts[index + 1]; i++) {
            if (partial[i] < farthest) {
                int place = nearest.length - 1;
                for (; place > 0 && nearest[place - 1] > partial[i]; place--) {
                    nearest[place] = nearest[place - 1];
                }
                nearest[place] = partial[i];
                farthest = nearest[nearest.length - 1];
            }
        }
    }
}
