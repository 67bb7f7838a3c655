package org.specklet.trainer.pictures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaskProductTest {
    private final SplittableRandom random = new SplittableRandom(1);

    private static float[][] filled(float[][] rows, DoubleSupplier values) {
        for (float[] row : rows) {
            for (int i = 0; i < row.length; i++) {
                row[i] = (float) values.getAsDouble();
            }
        }
        return rows;
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0})
    void itIsThePlainProductOfTheRowsAsTheyAreNow(int lowestWeight) {
        for (int cells = 1; cells <= 40; cells++) {
            float[][] weights = filled(new float[random.nextInt(1, 30)][cells], () -> random.nextInt(lowestWeight, 2));
            float[][] rows = new float[cells][5];
            float[][] sums = new float[weights.length][5];
            MaskProduct product = new MaskProduct(weights, rows, sums);
            for (int round = 0; round < 2; round++) {
                filled(rows, random::nextGaussian);
                product.apply();
                for (int sum = 0; sum < sums.length; sum++) {
                    assertThat(sums[sum]).containsExactly(plain(weights[sum], rows), within(1e-4f));
                }
            }
        }
    }

    private static float[] plain(float[] weights, float[][] rows) {
        float[] sum = new float[rows[0].length];
        for (int row = 0; row < rows.length; row++) {
            for (int i = 0; i < sum.length; i++) {
                sum[i] += weights[row] * rows[row][i];
            }
        }
        return sum;
    }
}
