package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.specklet.core.math.Rows;
import org.specklet.trainer.math.Noise;

/** The loss of a network that learns together with the masks. */
final class NetworkLoss implements MaskLoss {
    private static final float JITTER = 0.1f;

    /** The masks' rate, times the root of the steps: over many small batches they must move slowly. */
    private static final float TRAVEL = 3f;

    private final LabelledRows rows;
    private final int steps;
    private final Backpropagation network;
    private final BalancedDraw draw;
    private final Noise noise;
    private final int[] classes = new int[Backpropagation.BATCH_ROWS];
    private float pace;

    NetworkLoss(LabelledRows rows, int[] prefixes, int steps, SplittableRandom random) {
        this.rows = rows;
        this.steps = steps;
        int inputs = prefixes[prefixes.length - 1];
        network = new Backpropagation(
                Backpropagation.untrained(
                        prefixes,
                        NetworkTrainer.units(rows.size()),
                        rows.names().size(),
                        random),
                prefixes,
                Backpropagation.decay(inputs, rows.size()));
        draw = new BalancedDraw(rows.byClass(rows.kept()), random);
        noise = new Noise(inputs, random);
    }

    @Override
    public int batchRows() {
        return classes.length;
    }

    @Override
    public float rate() {
        return TRAVEL / (float) Math.sqrt(steps);
    }

    @Override
    public void draw(int step, int[] batch) {
        pace = NetworkTrainer.pace(step, steps);
        Arrays.setAll(batch, unused -> draw.next());
        Arrays.setAll(classes, i -> rows.classOf(batch[i]));
    }

    /** The masks keep changing the features' centre and spread, so each batch is brought to 0 and 1 by itself. */
    @Override
    public double slopes(float[][] features, float[][] slopes) {
        MaskLoss.centre(features);
        float scale = 1 / Rows.rootMeanSquare(features);
        for (float[] row : features) {
            Rows.scale(row, scale, row);
            noise.add(JITTER, row);
        }
        double loss = network.step(features, classes, pace, slopes);
        MaskLoss.centre(slopes);
        float[] along = new float[features[0].length];
        for (int row = 0; row < features.length; row++) {
            Rows.addProduct(slopes[row], features[row], along);
        }
        float stretch = Rows.mean(along) / features.length;
        for (int row = 0; row < features.length; row++) {
            Rows.addScaled(features[row], -stretch, slopes[row]);
            Rows.scale(slopes[row], scale, slopes[row]);
        }
        return loss;
    }
}
