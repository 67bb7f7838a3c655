package org.specklet.core.model;

import java.util.function.IntPredicate;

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

    private final Ruler ruler;
    private final int[] starts;

    /** At the present prefix. */
    private final int[] marks;

    private final int[] leastOfClass;
    private int nearestClass;
    private int prefix = -1;

    Distances(Prototypes prototypes, int[] prefixes) {
        ruler = prototypes.points().ruler(prefixes, prototypes.weights(), prototypes.floor());
        starts = new int[prototypes.counts().length + 1];
        for (int index = 1; index < starts.length; index++) {
            starts[index] = starts[index - 1] + prototypes.counts()[index - 1];
        }
        leastOfClass = new int[prototypes.counts().length];
        marks = new int[prototypes.size()];
    }

    void restart() {
        prefix = -1;
        ruler.restart();
    }

    /** Takes in the features up to a prefix. */
    void moveTo(int wanted, float[] whitened) {
        if (wanted == prefix) {
            return;
        }
        prefix = wanted;
        ruler.measure(prefix, whitened, marks);
        nearestClass = 0;
        for (int index = 0; index < leastOfClass.length; index++) {
            leastOfClass[index] = least(starts[index], starts[index + 1]);
            if (leastOfClass[index] < leastOfClass[nearestClass]) {
                nearestClass = index;
            }
        }
    }

    private int least(int from, int to) {
        int lowest = ruler.markOf(Float.POSITIVE_INFINITY);
        for (int i = from; i < to; i++) {
            if (marks[i] < lowest) {
                lowest = marks[i];
            }
        }
        return lowest;
    }

    /** Each prototype votes 1 / d^p, for its squared distance d and p = 2^sharpness. A score is the log of a class's sum, over p. */
    void vote(int sharpness, float[] scores) {
        int limit = ruler.markOf(REACH[sharpness] * ruler.squareOf(leastOfClass[nearestClass]));
        for (int index = 0; index < scores.length; index++) {
            // StrictMath gives the same bits on every processor, so a workstation replays a Pi's results exactly.
            double score = -StrictMath.log(ruler.squareOf(leastOfClass[index]));
            if (leastOfClass[index] < limit) {
                score += StrictMath.log(votes(index, limit, sharpness)) / (1 << sharpness);
            }
            scores[index] = (float) score;
        }
    }

    /** As multiples of the vote of the class's nearest prototype. */
    private float votes(int index, int limit, int sharpness) {
        float least = ruler.squareOf(leastOfClass[index]);
        float sum = 0;
        for (int i = starts[index]; i < starts[index + 1]; i++) {
            if (marks[i] < limit) {
                float vote = least / ruler.squareOf(marks[i]);
                for (int squaring = 0; squaring < sharpness; squaring++) {
                    vote *= vote;
                }
                sum += vote;
            }
        }
        return sum;
    }

    /** The nearest class is searched first, after which few others can hold a nearer prototype. */
    float toNearest(IntPredicate counted) {
        int lowest = ruler.markOf(Float.MAX_VALUE);
        for (int later = 0; later < leastOfClass.length; later++) {
            int index = (nearestClass + later) % leastOfClass.length;
            if (leastOfClass[index] < lowest) {
                lowest = leastBelow(lowest, index, counted);
            }
        }
        return (float) Math.sqrt(ruler.squareOf(lowest));
    }

    private int leastBelow(int bound, int index, IntPredicate counted) {
        int lowest = bound;
        for (int i = starts[index]; i < starts[index + 1]; i++) {
            if (marks[i] < lowest && counted.test(i)) {
                lowest = marks[i];
            }
        }
        return lowest;
    }

    float toNearest() {
        return (float) Math.sqrt(ruler.squareOf(leastOfClass[nearestClass]));
    }
}
