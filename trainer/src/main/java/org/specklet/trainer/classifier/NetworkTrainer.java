package org.specklet.trainer.classifier;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Progress;
import org.specklet.core.math.RowSource;
import org.specklet.core.math.Rows;
import org.specklet.core.model.Scorer;
import org.specklet.core.model.Whitener;
import org.specklet.trainer.math.Draws;
import org.specklet.trainer.math.Noise;

/** Trains the network readout on rows under fixed masks. */
record NetworkTrainer(
        LabelledRows rows,
        Features features,
        int[] prefixes,
        Whitener whitener,
        Variation variation,
        float jitter,
        Progress progress) {
    /** With this many rows the network is wider, gains nothing from the held-out ones, and is too costly to make anew at each healing. */
    static final int MANY_ROWS = 20_000;

    private static final int UNITS = 128;
    private static final int FEW_DRAWS = 20_000;
    private static final int USUAL_DRAWS = 110_000;
    private static final int MAX_DRAWS = 2_000_000;
    private static final int MIN_PASSES = 30;
    private static final int MAX_PASSES = 150;

    /** A shorter training is over in a moment, and several of those run at once. */
    private static final int REPORTED_DRAWS = 300_000;

    private static final int WARM_UP_STEPS = 30;
    private static final float RESUMED_PACE = 0.3f;
    private static final int SCALE_ROWS = 500;

    static int units(int rows) {
        return rows >= MANY_ROWS ? 2 * UNITS : UNITS;
    }

    /** How many rows a full training draws, in all. */
    static int draws(int rows) {
        long wanted = Math.min((long) MAX_PASSES * rows, Math.max(USUAL_DRAWS, (long) MIN_PASSES * rows));
        return (int) Math.max(FEW_DRAWS, Math.min(MAX_DRAWS, wanted));
    }

    /** With a {@code start}, it goes on from that network at a lower rate. */
    Scorer.Perceptron train(int[] kept, int draws, Scorer.@Nullable Perceptron start) {
        SplittableRandom random = new SplittableRandom(kept.length);
        RowSource source = Whitening.apply(whitener, features.source(variation, random));
        int[] sample = Draws.some(kept, SCALE_ROWS, random);
        float inputScale = 1 / Rows.rootMeanSquare(source.at(sample).toTable(sample.length, features.width()));
        Backpropagation network = new Backpropagation(
                start == null
                        ? Backpropagation.untrained(
                                prefixes, units(rows.size()), rows.names().size(), random)
                        : new Scorer.Perceptron(Rows.scaled(start.weights(), 1 / inputScale), start.heads()),
                prefixes,
                Backpropagation.decay(features.width(), rows.size()));
        BalancedDraw draw = new BalancedDraw(rows.byClass(kept), random);
        Noise noise = new Noise(features.width(), random);
        float[][] inputs = new float[Backpropagation.BATCH_ROWS][features.width()];
        int[] classes = new int[inputs.length];
        int steps = draws / inputs.length;
        for (int step = 0; step < steps; step++) {
            for (int i = 0; i < inputs.length; i++) {
                int row = draw.next();
                classes[i] = rows.classOf(row);
                source.fill(row, inputs[i]);
                Rows.scale(inputs[i], inputScale, inputs[i]);
                noise.add(jitter, inputs[i]);
            }
            network.step(inputs, classes, (start == null ? 1 : RESUMED_PACE) * pace(step, steps), null);
            if (draws >= REPORTED_DRAWS) {
                progress.report("Training the network", step + 1, steps);
            }
        }
        return network.network(inputScale);
    }

    /** The rate rises quickly, then falls evenly to nothing. */
    static float pace(int step, int steps) {
        return Math.min(1, (step + 1f) / WARM_UP_STEPS) * (1 - (float) step / steps);
    }
}
