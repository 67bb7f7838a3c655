package org.specklet.trainer.classifier;

import java.util.Arrays;
import org.specklet.core.math.Rows;
import org.specklet.core.model.BestClass;
import org.specklet.core.model.Scorer;
import org.specklet.trainer.math.Adam;

/** One head of a network while it learns. It keeps its weights as [class][hidden unit] too, whose long rows vectorise. */
final class HeadFit {
    /** A smaller error is taken as none, which saves its work and keeps subnormal numbers away. */
    private static final float NEGLIGIBLE = 1e-4f;

    final Scorer.Head head;

    private final Adam hiddenBiases;
    private final Adam weights;
    private final Adam biases;

    /** What a head made of one row. Most hidden units are idle, and a row that is well learnt has no wrong classes. */
    static final class Lesson {
        /** The loss's slopes by hidden sum. */
        final float[] sumSlopes;

        private final float[] outputs;
        private final int[] active;
        private final float[] errors;
        private final int[] wrong;
        private int activeCount;
        private int wrongCount;
        private double loss;

        Lesson(int units, int classes) {
            sumSlopes = new float[units];
            outputs = new float[units];
            active = new int[units];
            errors = new float[classes];
            wrong = new int[classes];
        }

        double loss() {
            return loss;
        }

        /** Whether every slope is 0. */
        boolean isEmpty() {
            return wrongCount == 0;
        }

        /** Adds the slopes by input, through weights as [hidden unit][feature]. */
        void carryBack(float[][] weightsByUnit, float[] inputSlopes) {
            Rows.addPicked(weightsByUnit, sumSlopes, active, isEmpty() ? 0 : activeCount, inputSlopes);
        }
    }

    HeadFit(Scorer.Head start) {
        head = new Scorer.Head(
                start.hiddenBiases().clone(),
                Rows.scaled(start.weights(), 1),
                start.biases().clone());
        hiddenBiases = new Adam(new float[][] {head.hiddenBiases()});
        weights = new Adam(Rows.transpose(head.weights()));
        biases = new Adam(new float[][] {head.biases()});
    }

    /** Fills one row's lesson. */
    void attempt(float[] sums, int truth, float weight, Lesson lesson) {
        head.rectify(sums, lesson.outputs);
        lesson.activeCount = Rows.nonZero(lesson.outputs, lesson.active);
        System.arraycopy(head.biases(), 0, lesson.errors, 0, lesson.errors.length);
        Rows.addPicked(head.weights(), lesson.outputs, lesson.active, lesson.activeCount, lesson.errors);
        lesson.loss = toErrors(lesson.errors, truth, weight);
        lesson.wrongCount = Rows.nonZero(lesson.errors, lesson.wrong);
        Arrays.fill(lesson.sumSlopes, 0);
        if (!lesson.isEmpty()) {
            Rows.addPicked(weights.weights(), lesson.errors, lesson.wrong, lesson.wrongCount, lesson.sumSlopes);
            silenceIdle(lesson.outputs, lesson.sumSlopes);
        }
    }

    /** Replaces scores by the loss's slopes, and gives the loss. */
    private static double toErrors(float[] scores, int truth, float weight) {
        float highest = scores[BestClass.best(scores)];
        float trueOdds = scores[truth] - highest;
        float total = 0;
        for (int index = 0; index < scores.length; index++) {
            scores[index] = (float) Math.exp(scores[index] - highest);
            total += scores[index];
        }
        for (int index = 0; index < scores.length; index++) {
            float error = scores[index] / total - (index == truth ? 1 : 0);
            scores[index] = Math.abs(error) > NEGLIGIBLE ? weight * error : 0;
        }
        return Math.log(total) - trueOdds;
    }

    /** Zeroes the slope of each unit whose output is 0, with no branch, so that the loop vectorises. */
    private static void silenceIdle(float[] outputs, float[] slopes) {
        for (int unit = 0; unit < slopes.length; unit++) {
            slopes[unit] *= outputs[unit] / (outputs[unit] + Float.MIN_NORMAL);
        }
    }

    void learn(Lesson lesson) {
        for (int i = 0; i < lesson.wrongCount; i++) {
            int index = lesson.wrong[i];
            Rows.addScaled(lesson.outputs, lesson.errors[index], weights.slopes()[index]);
            biases.slopes()[0][index] += lesson.errors[index];
        }
        Rows.addScaled(lesson.sumSlopes, 1, hiddenBiases.slopes()[0]);
    }

    void step(float rate, float decay) {
        hiddenBiases.step(rate, 0);
        weights.step(rate, decay * rate);
        biases.step(rate, 0);
        Rows.transpose(weights.weights(), head.weights());
    }
}
