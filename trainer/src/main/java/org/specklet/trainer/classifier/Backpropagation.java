package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.specklet.core.math.Rows;
import org.specklet.core.model.BestClass;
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

    private final int[] prefixes;
    private final float decay;
    private final Adam first;
    private final List<HeadFit> heads;
    private final float[][] inputsByFeature;
    private final float[][] weightsByUnit;
    private final float[][] wholeSlopes;
    private final float[][] prefixSlopes;
    private final int[] prefixOfRow = new int[BATCH_ROWS];
    private final float[] sums;
    private int turn;

    /** Goes on from a network, whose arrays it leaves alone. */
    public Backpropagation(Scorer.Perceptron start, int[] prefixes, float decay) {
        this.prefixes = prefixes;
        this.decay = decay;
        first = new Adam(Rows.scaled(start.weights(), 1));
        heads = start.heads().stream().map(HeadFit::new).toList();
        int units = start.hiddenUnits();
        inputsByFeature = new float[start.weights().length][BATCH_ROWS];
        weightsByUnit = new float[units][start.weights().length];
        wholeSlopes = new float[BATCH_ROWS][units];
        prefixSlopes = new float[BATCH_ROWS][units];
        sums = new float[units];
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
        int last = prefixes.length - 1;
        double loss = 0;
        for (int row = 0; row < BATCH_ROWS; row++) {
            Arrays.fill(sums, 0);
            int read = 0;
            if (last > 0) {
                turn = (turn + 1) % last;
                prefixOfRow[row] = turn;
                read = prefixes[turn];
                Rows.addCombination(first.weights(), inputs[row], 1, 0, read, sums);
                heads.get(turn).learn(sums, classes[row], PREFIX_WEIGHT, prefixSlopes[row]);
            }
            Rows.addCombination(first.weights(), inputs[row], 1, read, prefixes[last], sums);
            loss += heads.get(last).learn(sums, classes[row], 1, wholeSlopes[row]);
        }
        if (inputSlopes != null) {
            carryToInputs(inputSlopes);
        }
        carryToWeights(inputs);
        float rate = pace * RATE / (float) Math.sqrt(prefixes[last]);
        first.step(rate, decay * rate);
        heads.forEach(head -> head.step(pace * HEAD_RATE, decay));
        return loss / BATCH_ROWS;
    }

    private void carryToInputs(float[][] inputSlopes) {
        Rows.transpose(first.weights(), weightsByUnit);
        for (int row = 0; row < BATCH_ROWS; row++) {
            float[] slopes = inputSlopes[row];
            Arrays.fill(slopes, 0);
            Rows.addCombination(weightsByUnit, prefixSlopes[row], slopes);
            Arrays.fill(slopes, prefixes[prefixOfRow[row]], slopes.length, 0);
            Rows.addCombination(weightsByUnit, wholeSlopes[row], slopes);
        }
    }

    /** From the last features to the first, since a feature feeds every prefix that holds it. */
    private void carryToWeights(float[][] inputs) {
        Rows.transpose(inputs, inputsByFeature);
        for (int prefix = prefixes.length - 1; prefix >= 0; prefix--) {
            for (int row = 0; row < BATCH_ROWS; row++) {
                if (prefixOfRow[row] == prefix) {
                    Rows.addScaled(prefixSlopes[row], 1, wholeSlopes[row]);
                }
            }
            for (int feature = prefix == 0 ? 0 : prefixes[prefix - 1]; feature < prefixes[prefix]; feature++) {
                Rows.addCombination(wholeSlopes, inputsByFeature[feature], first.slopes()[feature]);
            }
        }
    }

    /** One head while it learns. It keeps its weights as [class][hidden unit] too, whose long rows vectorise. */
    private static final class HeadFit {
        /** A smaller error is taken as none, which saves its work and keeps subnormal numbers away. */
        private static final float NEGLIGIBLE = 1e-4f;

        private final Scorer.Head head;
        private final Adam hiddenBiases;
        private final Adam weights;
        private final Adam biases;
        private final float[] outputs;
        private final float[] chances;

        HeadFit(Scorer.Head start) {
            head = new Scorer.Head(
                    start.hiddenBiases().clone(),
                    Rows.scaled(start.weights(), 1),
                    start.biases().clone());
            hiddenBiases = new Adam(new float[][] {head.hiddenBiases()});
            weights = new Adam(Rows.transpose(head.weights()));
            biases = new Adam(new float[][] {head.biases()});
            outputs = new float[head.hiddenBiases().length];
            chances = new float[head.biases().length];
        }

        /** Gives one row's loss, and fills its slopes by hidden sum. */
        double learn(float[] sums, int truth, float weight, float[] sumSlopes) {
            head.apply(sums, outputs, chances);
            float highest = chances[BestClass.best(chances)];
            float trueOdds = chances[truth] - highest;
            float total = 0;
            for (int index = 0; index < chances.length; index++) {
                chances[index] = (float) Math.exp(chances[index] - highest);
                total += chances[index];
            }
            Arrays.fill(sumSlopes, 0);
            for (int index = 0; index < chances.length; index++) {
                float error = chances[index] / total - (index == truth ? 1 : 0);
                if (Math.abs(error) > NEGLIGIBLE) {
                    Rows.addScaled(weights.weights()[index], weight * error, sumSlopes);
                    Rows.addScaled(outputs, weight * error, weights.slopes()[index]);
                    biases.slopes()[0][index] += weight * error;
                }
            }
            silenceIdle(outputs, sumSlopes);
            Rows.addScaled(sumSlopes, 1, hiddenBiases.slopes()[0]);
            return Math.log(total) - trueOdds;
        }

        /** Zeroes the slope of each unit whose output is 0, with no branch, so that the loop vectorises. */
        private static void silenceIdle(float[] outputs, float[] slopes) {
            for (int unit = 0; unit < slopes.length; unit++) {
                slopes[unit] *= outputs[unit] / (outputs[unit] + Float.MIN_NORMAL);
            }
        }

        void step(float rate, float decay) {
            hiddenBiases.step(rate, 0);
            weights.step(rate, decay * rate);
            biases.step(rate, 0);
            Rows.transpose(weights.weights(), head.weights());
        }
    }
}
