package org.specklet.core.model;

import java.util.function.IntPredicate;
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

    /** |p|² - 2 p·x, which is half the arithmetic of |p - x|². {@link #inputSquare} is the rest. */
    private final float[] partial;

    /** Squared and weighted, at the present prefix. */
    private final float[] distances;

    private final float[] leastOfClass;
    private float inputSquare;
    private float least;
    private int prefix = -1;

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
        distances = new float[prototypes.size()];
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
                inputSquare = 0;
            } else {
                Rows.addScaled(squares[prefix], 1, partial);
            }
            Rows.addCombination(prototypes.features(), whitened, -2, from, prefixes[prefix], partial);
            for (int i = from; i < prefixes[prefix]; i++) {
                inputSquare += whitened[i] * whitened[i];
            }
        }
        weigh(prototypes.weights(), prototypes.floor() * prefixes[prefix]);
        least = Float.POSITIVE_INFINITY;
        for (int index = 0; index < leastOfClass.length; index++) {
            leastOfClass[index] = least(starts[index], starts[index + 1]);
            least = Math.min(least, leastOfClass[index]);
        }
    }

    /** Rounding can take a sum just below 0. */
    private void weigh(float[] weights, float floor) {
        for (int i = 0; i < distances.length; i++) {
            distances[i] = (Math.abs(partial[i] + inputSquare) + floor) * weights[i];
        }
    }

    private float least(int from, int to) {
        float lowest = Float.POSITIVE_INFINITY;
        for (int i = from; i < to; i++) {
            if (distances[i] < lowest) {
                lowest = distances[i];
            }
        }
        return lowest;
    }

    /** Each prototype votes 1 / d^p, for its squared distance d and p = 2^sharpness. A score is the log of a class's sum, over p. */
    void vote(int sharpness, float[] scores) {
        float limit = REACH[sharpness] * least;
        for (int index = 0; index < scores.length; index++) {
            // StrictMath gives the same bits on every processor, so a workstation replays a Pi's results exactly.
            double score = -StrictMath.log(leastOfClass[index]);
            if (leastOfClass[index] < limit) {
                score += StrictMath.log(votes(index, limit, sharpness)) / (1 << sharpness);
            }
            scores[index] = (float) score;
        }
    }

    /** As multiples of the vote of the class's nearest prototype. */
    private float votes(int index, float limit, int sharpness) {
        float sum = 0;
        for (int i = starts[index]; i < starts[index + 1]; i++) {
            if (distances[i] < limit) {
                float vote = leastOfClass[index] / distances[i];
                for (int squaring = 0; squaring < sharpness; squaring++) {
                    vote *= vote;
                }
                sum += vote;
            }
        }
        return sum;
    }

    float toNearest(IntPredicate counted) {
        float lowest = Float.MAX_VALUE;
        for (int i = 0; i < distances.length; i++) {
            if (distances[i] < lowest && counted.test(i)) {
                lowest = distances[i];
            }
        }
        return (float) Math.sqrt(lowest);
    }

    float toNearest() {
        return (float) Math.sqrt(least);
    }
}
