package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.specklet.core.math.Rows;
import org.specklet.core.model.Scorer;
import org.specklet.trainer.math.Adam;
import org.specklet.trainer.math.Noise;

/**
 * Trains a {@link Scorer.Perceptron} by cross-entropy, a batch at a time. Each row trains the head of the whole cycle and
 * that of one shorter prefix. Inputs should have a variance near 1. It reuses its arrays, since a device trains while it classifies.
 */
public final class Backpropagation {
    public static final int BATCH_ROWS = 128;

    /** The first layer's rate is this over the root of its inputs, as the size of its weights is. */
    private static final float RATE = 0.05f;

    private static final float HEAD_RATE = 0.01f;

    /** In a step at the full rate, the first layer's weights shrink by this share. That keeps it from learning rows by heart. */
    private static final float SHRINKAGE = 0.0025f;

    /** More inputs than this raise the decay no further. */
    private static final int MANY_INPUTS = 256;

    private static final float FIRST_SPREAD = 0.3f;

    /** How much a row's shorter prefix counts beside its whole cycle. */
    private static final float PREFIX_WEIGHT = 0.3f;

    /** The sums of this many rows stay in the fastest cache. */
    private static final int BLOCK_ROWS = 32;

    private final int[] prefixes;
    private final float decay;
    private final Adam first;
    private final List<HeadFit> heads;
    private final float[][] weightsByUnit;
    private final Row[] rows = new Row[BATCH_ROWS];
    private final float[][] teacherInputs = new float[BATCH_ROWS][];
    private final float[][] teacherSlopes = new float[BATCH_ROWS][];
    private final float[] scales = new float[BATCH_ROWS];
    private int turn;

    /** Goes on from a network, whose arrays it leaves alone. */
    public Backpropagation(Scorer.Perceptron start, int[] prefixes, float decay) {
        this.prefixes = prefixes;
        this.decay = decay;
        first = new Adam(Rows.scaled(start.weights(), 1));
        heads = start.heads().stream().map(HeadFit::new).toList();
        int units = start.hiddenUnits();
        int classes = start.heads().get(0).biases().length;
        weightsByUnit = new float[units][start.weights().length];
        Arrays.setAll(rows, row -> new Row(units, classes));
    }

    /** The decay of the weights, as a share of their rate. More rows need less. */
    static float decay(int inputs, int rows) {
        return SHRINKAGE
                / RATE
                * (float) Math.sqrt(
                        Math.min(inputs, MANY_INPUTS) * Math.min(1, (double) NetworkTrainer.MANY_ROWS / rows));
    }

    public static Scorer.Perceptron untrained(int[] prefixes, int units, int classes, SplittableRandom random) {
        int inputs = prefixes[prefixes.length - 1];
        Scorer.Head head = new Scorer.Head(
                Noise.gaussian(1, units, FIRST_SPREAD, random)[0],
                Noise.gaussian(units, classes, FIRST_SPREAD / Math.sqrt(units), random),
                new float[classes]);
        return new Scorer.Perceptron(
                Noise.gaussian(inputs, units, 1 / Math.sqrt(inputs), random),
                Collections.nCopies(prefixes.length, head));
    }

    /** The network so far, for inputs that have not been multiplied by {@code inputScale}. */
    public Scorer.Perceptron network(float inputScale) {
        return new Scorer.Perceptron(
                Rows.scaled(first.weights(), inputScale),
                heads.stream().map(head -> head.head).toList());
    }

    /**
     * Learns from one batch.
     *
     * @param pace the share of the full rate
     * @param inputSlopes if not null, is filled with the loss's slopes by input
     * @return the mean loss of the whole cycles
     */
    public double step(float[][] inputs, int[] classes, float pace, float @Nullable [][] inputSlopes) {
        int shorter = Math.max(1, prefixes.length - 1);
        for (Row row : rows) {
            turn = (turn + 1) % shorter;
            row.prefix = turn;
        }
        if (inputSlopes != null) {
            Rows.transpose(first.weights(), weightsByUnit);
        }
        for (int from = 0; from < BATCH_ROWS; from += BLOCK_ROWS) {
            attempt(inputs, classes, from, from + BLOCK_ROWS);
        }
        for (int row = 0; inputSlopes != null && row < BATCH_ROWS; row++) {
            carryToInputs(rows[row], inputSlopes[row]);
        }
        for (int prefix = 0; prefix < prefixes.length; prefix++) {
            carryToWeights(inputs, prefix);
            stepHead(prefix, pace * HEAD_RATE);
        }
        float rate = pace * RATE / (float) Math.sqrt(first.weights().length);
        first.step(rate, decay * rate);
        double loss = 0;
        for (Row row : rows) {
            loss += row.whole.loss();
        }
        return loss / BATCH_ROWS;
    }

    /** A prefix at a time, so that its weights stay in the cache while all these rows pass. */
    private void attempt(float[][] inputs, int[] classes, int from, int to) {
        int last = prefixes.length - 1;
        for (int prefix = 0; prefix <= last; prefix++) {
            for (int index = from; index < to; index++) {
                Row row = rows[index];
                if (prefix == 0) {
                    Arrays.fill(row.sums, 0);
                }
                Rows.addCombination(first.weights(), inputs[index], 1, start(prefix), prefixes[prefix], row.sums);
                if (prefix == last) {
                    heads.get(last).attempt(row.sums, classes[index], 1, row.whole);
                    Rows.scale(row.whole.sumSlopes, 1, row.bothSlopes);
                    Rows.addScaled(row.early.sumSlopes, 1, row.bothSlopes);
                } else if (prefix == row.prefix) {
                    heads.get(prefix).attempt(row.sums, classes[index], PREFIX_WEIGHT, row.early);
                }
            }
        }
    }

    /** The first feature that a prefix adds. */
    private int start(int prefix) {
        return prefix == 0 ? 0 : prefixes[prefix - 1];
    }

    private void carryToInputs(Row row, float[] slopes) {
        Arrays.fill(slopes, 0);
        row.early.carryBack(weightsByUnit, slopes);
        Arrays.fill(slopes, prefixes[row.prefix], slopes.length, 0);
        row.whole.carryBack(weightsByUnit, slopes);
    }

    /** A feature feeds a row's whole cycle, and its shorter prefix if that holds the feature. */
    private void carryToWeights(float[][] inputs, int prefix) {
        int count = gatherTeachers(inputs, prefix);
        for (int feature = start(prefix); feature < prefixes[prefix]; feature++) {
            for (int i = 0; i < count; i++) {
                scales[i] = teacherInputs[i][feature];
            }
            Rows.addCombination(teacherSlopes, scales, 1, 0, count, first.slopes()[feature]);
        }
    }

    /** Lists the rows that have something to teach the features which this prefix adds, and gives their number. */
    private int gatherTeachers(float[][] inputs, int prefix) {
        int count = 0;
        for (int index = 0; index < BATCH_ROWS; index++) {
            Row row = rows[index];
            boolean both = row.prefix >= prefix && !row.early.isEmpty();
            if (both || !row.whole.isEmpty()) {
                teacherInputs[count] = inputs[index];
                teacherSlopes[count++] = both ? row.bothSlopes : row.whole.sumSlopes;
            }
        }
        return count;
    }

    private void stepHead(int prefix, float rate) {
        HeadFit head = heads.get(prefix);
        for (Row row : rows) {
            if (prefix == prefixes.length - 1) {
                head.learn(row.whole);
            } else if (prefix == row.prefix) {
                head.learn(row.early);
            }
        }
        head.step(rate, decay);
    }

    /** The work on one row of the batch. */
    private static final class Row {
        final float[] sums;
        final HeadFit.Lesson early;
        final HeadFit.Lesson whole;
        final float[] bothSlopes;
        int prefix;

        Row(int units, int classes) {
            sums = new float[units];
            early = new HeadFit.Lesson(units, classes);
            whole = new HeadFit.Lesson(units, classes);
            bothSlopes = new float[units];
        }
    }
}
