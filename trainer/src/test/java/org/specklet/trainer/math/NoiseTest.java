package org.specklet.trainer.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class NoiseTest {
    @Test
    void itIsAsStrongInEveryDirection() {
        int width = 130;
        int draws = 50_000;
        Noise noise = new Noise(width, new SplittableRandom(1));
        double[] covariance = new double[width * width];
        for (int draw = 0; draw < draws; draw++) {
            float[] row = new float[width];
            noise.add(2, row);
            Vectors.addOuter(covariance, 1.0 / draws, Vectors.widen(row));
        }

        for (int i = 0; i < covariance.length; i++) {
            assertThat(covariance[i]).isCloseTo(i / width == i % width ? 4 : 0, within(0.15));
        }
    }
}
