package org.specklet.trainer.classifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.specklet.trainer.math.Noise;

class BackpropagationTest {
    private static final int ROWS = Backpropagation.BATCH_ROWS;
    private static final int FEATURES = 18;

    private final float[][] inputs = Noise.gaussian(ROWS, FEATURES, 1, new SplittableRandom(1));
    private final int[] classes = new SplittableRandom(2).ints(ROWS, 0, 3).toArray();

    private static Backpropagation network(int... prefixes) {
        return new Backpropagation(Backpropagation.untrained(prefixes, 10, 3, new SplittableRandom(3)), prefixes, 0.1f);
    }

    @Test
    void theSlopesByInputAreThoseOfTheLoss() {
        Backpropagation network = network(FEATURES);
        float[][] slopes = new float[ROWS][FEATURES];
        double loss = network.step(inputs, classes, 0, slopes);
        float nudge = 1e-3f;
        for (int row = 0; row < ROWS; row += 9) {
            inputs[row][row % FEATURES] += nudge;
            double nudged = network.step(inputs, classes, 0, null);
            assertThat(ROWS * (nudged - loss) / nudge).isCloseTo(slopes[row][row % FEATURES], within(2e-3));
            loss = nudged;
        }
    }
}
