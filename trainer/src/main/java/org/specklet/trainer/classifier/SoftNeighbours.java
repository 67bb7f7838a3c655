package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.specklet.core.math.Rows;
import org.specklet.core.model.Whitener;
import org.specklet.trainer.math.Draws;

/**
 * The loss of a vote. Each query picks a neighbour in a pool of rows at random, the nearer the likelier, and the loss is minus
 * the log of the chance that it has the query's class. Half the queries see only a prefix of the cycle, so the first masks
 * come to tell most. Distances are whitened, as the readout's will be.
 */
final class SoftNeighbours implements MaskLoss {
    private static final int POOL_ROWS = 1500;
    private static final int QUERIES = 500;
    private static final float RATE = 0.25f;
    private static final int STEPS_PER_WHITENING = 50;

    /** A neighbour's weight falls as its squared distance to this power, */
    private static final int POWER = 4;

    /** so one at this multiple of the least has none to speak of. */
    private static final float REACH = (float) Math.exp(4.0 / POWER);

    /** Bounds what a hopeless row costs, so that it does not bend the masks. */
    private static final float FORGIVENESS = 0.1f;

    /** Fewer features than this seldom settle a class, and would only pull the first masks away from the later ones. */
    private static final int TELLING_FEATURES = 16;

    private final LabelledRows rows;
    private final Features features;
    private final NeighbourPairs pairs;
    private final SplittableRandom random;
    private final int[] prefixes;
    private final int[][] byClass;
    private final int[] shares;
    private final int[] classes;
    private final int[] kin;
    private final float[][] whitened;
    private final float[][] byFeature;
    private final float[][] whitenedSlopes;
    private final float[] squares;
    private final float[] distances;
    private final int[] near;
    private final float[] weights;
    private Whitener whitener;
    private float[][] backwards = new float[0][];

    /** {@code features} follows the masks as they change. */
    SoftNeighbours(
            LabelledRows rows, Features features, NeighbourPairs pairs, int[] prefixes, SplittableRandom random) {
        this.rows = rows;
        this.features = features;
        this.pairs = pairs;
        this.random = random;
        int width = features.width();
        this.prefixes = Arrays.stream(prefixes)
                .filter(prefix -> prefix >= Math.min(TELLING_FEATURES, width))
                .toArray();
        byClass = rows.byClass(rows.kept());
        shares = Arrays.stream(Draws.evenly(byClass, POOL_ROWS, random))
                .mapToInt(share -> share.length)
                .toArray();
        int pool = Arrays.stream(shares).sum();
        classes = new int[pool];
        kin = new int[pool];
        whitened = new float[pool][width];
        byFeature = new float[width][pool];
        whitenedSlopes = new float[pool][width];
        squares = new float[pool];
        distances = new float[pool];
        near = new int[pool];
        weights = new float[pool];
        whitener = new Whitener(new float[width], new float[0][]);
    }

    @Override
    public int batchRows() {
        return classes.length;
    }

    @Override
    public float rate() {
        return RATE;
    }

    @Override
    public void draw(int step, int[] batch) {
        if (step % STEPS_PER_WHITENING == 0) {
            whitener = Whitening.fit(features, rows.kept(), pairs);
            backwards = whitener.matrix().length == 0 ? backwards : Rows.transpose(whitener.matrix());
        }
        int filled = 0;
        for (int index = 0; index < byClass.length; index++) {
            Draws.shuffleFirst(shares[index], byClass[index], random);
            System.arraycopy(byClass[index], 0, batch, filled, shares[index]);
            filled += shares[index];
        }
        Draws.shuffleFirst(batch.length, batch, random);
        Arrays.setAll(classes, i -> rows.classOf(batch[i]));
        Arrays.setAll(kin, i -> rows.kin(batch[i]));
    }

    @Override
    public double slopes(int[] batch, float[][] features, float[][] slopes) {
        for (int row = 0; row < batch.length; row++) {
            whitener.apply(features[row], whitened[row]);
            Arrays.fill(whitenedSlopes[row], 0);
        }
        Rows.transpose(whitened, byFeature);
        Arrays.fill(squares, 0);
        int queries = Math.min(QUERIES, batch.length);
        int squared = 0;
        double loss = 0;
        for (int query = 0; query < queries; query++) {
            int prefix = prefixes[Math.min(prefixes.length - 1, 2 * query * (prefixes.length - 1) / queries)];
            for (; squared < prefix; squared++) {
                Rows.addProduct(byFeature[squared], byFeature[squared], squares);
            }
            loss += ask(query, prefix);
        }
        for (int row = 0; row < batch.length; row++) {
            if (backwards.length == 0) {
                System.arraycopy(whitenedSlopes[row], 0, slopes[row], 0, slopes[row].length);
            } else {
                Arrays.fill(slopes[row], 0);
                Rows.addCombination(backwards, whitenedSlopes[row], slopes[row]);
            }
        }
        return loss / queries;
    }

    private double ask(int query, int prefix) {
        System.arraycopy(squares, 0, distances, 0, squares.length);
        Rows.addCombination(byFeature, whitened[query], -2, 0, prefix, distances);
        float offset = squares[query] * (1 + Math.ulp(1f) * prefix) + prefix * ScoringFit.floor(whitener);
        float least = Float.POSITIVE_INFINITY;
        float limit = least;
        int count = 0;
        for (int row = 0; row < distances.length; row++) {
            if (distances[row] < limit && kin[row] != kin[query]) {
                near[count++] = row;
                least = Math.min(least, distances[row] + offset);
                limit = REACH * least - offset;
            }
        }
        float all = Float.MIN_NORMAL;
        float own = 0;
        for (int i = 0; i < count; i++) {
            weights[i] = distances[near[i]] < limit ? power(least / (distances[near[i]] + offset)) : 0;
            all += weights[i];
            own += classes[near[i]] == classes[query] ? weights[i] : 0;
        }
        float right = own / all;
        // Rows of a class that is scarce in the pool count for more, as they do for the network.
        float weight = (float) Math.sqrt((double) distances.length / shares.length / shares[classes[query]]);
        for (int i = 0; own > 0 && own < all && i < count; i++) {
            if (weights[i] > 0) {
                float surprise = (classes[near[i]] == classes[query] ? 1 : 0) - right;
                float pull = 2
                        * POWER
                        * weight
                        * weights[i]
                        / all
                        * surprise
                        / (right + FORGIVENESS)
                        / (distances[near[i]] + offset);
                addPull(whitened[query], whitened[near[i]], pull, prefix, whitenedSlopes[query]);
                addPull(whitened[near[i]], whitened[query], pull, prefix, whitenedSlopes[near[i]]);
            }
        }
        return -weight * Math.log(right + FORGIVENESS);
    }

    private static float power(float value) {
        float product = value;
        for (int i = 1; i < POWER; i++) {
            product *= value;
        }
        return product;
    }

    private static void addPull(float[] row, float[] other, float pull, int prefix, float[] slopes) {
        for (int i = 0; i < prefix; i++) {
            slopes[i] += pull * (row[i] - other[i]);
        }
    }
}
