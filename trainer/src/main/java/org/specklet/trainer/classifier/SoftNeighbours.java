package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.specklet.core.math.Rows;
import org.specklet.trainer.math.Draws;

/**
 * The loss of a vote. Each query picks a neighbour in a pool of rows at random, the nearer the likelier, and the loss is minus
 * the log of the chance that it has the query's class. Some queries see only a prefix of the cycle, so the first masks
 * come to tell most.
 */
final class SoftNeighbours implements MaskLoss {
    private static final int POOL_ROWS = 1500;
    private static final int QUERIES = 500;
    private static final float RATE = 0.35f;

    /** A neighbour's weight falls as its squared distance to this power, */
    private static final int POWER = 8;

    /** so one at this multiple of the least has none to speak of. */
    private static final float REACH = 1.6f;

    /** Is added to a squared distance for each feature, and lies above its rounding. */
    private static final float FLOOR = 1e-5f;

    /** Bounds what a hopeless row costs, so that it does not bend the masks. */
    private static final float FORGIVENESS = 0.1f;

    /** Fewer features than this seldom settle a class, and would only pull the first masks away from the later ones. */
    private static final int TELLING_FEATURES = 16;

    /** Each early prefix gets this share of the queries, and all of them together at most that. */
    private static final double PREFIX_SHARE = 0.12;

    private static final double EARLY_SHARE = 0.7;

    private final LabelledRows rows;
    private final SplittableRandom random;

    /** The prefixes at which a cycle had best be able to stop. */
    private final int[] early;

    private final int[][] byClass;
    private final int[] shares;
    private final int[] classes;
    private final int[] kin;
    private final float[][] byFeature;
    private final float[] squares;
    private final float[] distances;
    private final int[] near;
    private final float[] weights;

    SoftNeighbours(LabelledRows rows, int[] prefixes, SplittableRandom random) {
        this.rows = rows;
        this.random = random;
        int width = prefixes[prefixes.length - 1];
        early = Arrays.stream(prefixes)
                .filter(prefix -> prefix >= TELLING_FEATURES && prefix <= width / 2)
                .toArray();
        byClass = rows.byClass(rows.kept());
        shares = Arrays.stream(Draws.evenly(byClass, POOL_ROWS, random))
                .mapToInt(share -> share.length)
                .toArray();
        int pool = Arrays.stream(shares).sum();
        classes = new int[pool];
        kin = new int[pool];
        byFeature = new float[width][pool];
        squares = new float[pool];
        distances = new float[pool];
        near = new int[pool];
        weights = new float[pool];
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
    public double slopes(float[][] features, float[][] slopes) {
        MaskLoss.centre(features);
        Rows.transpose(features, byFeature);
        Arrays.stream(slopes).forEach(row -> Arrays.fill(row, 0));
        Arrays.fill(squares, 0);
        int queries = Math.min(QUERIES, features.length);
        int earlyQueries = (int) (queries * Math.min(EARLY_SHARE, PREFIX_SHARE * early.length));
        int squared = 0;
        double loss = 0;
        for (int query = 0; query < queries; query++) {
            int prefix = query < earlyQueries ? early[query * early.length / earlyQueries] : byFeature.length;
            for (; squared < prefix; squared++) {
                Rows.addProduct(byFeature[squared], byFeature[squared], squares);
            }
            loss += ask(query, prefix, features, slopes);
        }
        return loss / queries;
    }

    private double ask(int query, int prefix, float[][] features, float[][] slopes) {
        int count = gatherNear(query, prefix, features[query]);
        float all = Float.MIN_NORMAL;
        float own = 0;
        for (int i = 0; i < count; i++) {
            all += weights[i];
            own += classes[near[i]] == classes[query] ? weights[i] : 0;
        }
        float right = own / all;
        // Rows of a class that is scarce in the pool count for more, as they do for the network.
        float weight = (float) Math.sqrt((double) distances.length / shares.length / shares[classes[query]]);
        float scale = 2 * POWER * weight / all / (right + FORGIVENESS);
        for (int i = 0; own > 0 && own < all && i < count; i++) {
            int other = near[i];
            float pull = scale * weights[i] * ((classes[other] == classes[query] ? 1 : 0) - right) / distances[other];
            addPull(features[query], features[other], pull, prefix, slopes[query]);
            addPull(features[other], features[query], pull, prefix, slopes[other]);
        }
        return -weight * Math.log(right + FORGIVENESS);
    }

    /** Fills the distances, and the neighbours within reach with their weights. Gives their number. */
    private int gatherNear(int query, int prefix, float[] features) {
        float offset = squares[query] + prefix * FLOOR;
        for (int row = 0; row < distances.length; row++) {
            distances[row] = squares[row] + offset;
        }
        Rows.addCombination(byFeature, features, -2, 0, prefix, distances);
        float least = Float.POSITIVE_INFINITY;
        for (int row = 0; row < distances.length; row++) {
            if (distances[row] < least && kin[row] != kin[query]) {
                least = distances[row];
            }
        }
        float limit = REACH * least;
        int count = 0;
        for (int row = 0; row < distances.length; row++) {
            if (distances[row] < limit && kin[row] != kin[query]) {
                float weight = least / distances[row];
                for (int power = 1; power < POWER; power *= 2) {
                    weight *= weight;
                }
                weights[count] = weight;
                near[count++] = row;
            }
        }
        return count;
    }

    private static void addPull(float[] row, float[] other, float pull, int prefix, float[] slopes) {
        for (int i = 0; i < prefix; i++) {
            slopes[i] += pull * (row[i] - other[i]);
        }
    }
}
