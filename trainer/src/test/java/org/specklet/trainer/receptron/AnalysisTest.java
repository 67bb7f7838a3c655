package org.specklet.trainer.receptron;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.specklet.core.Progress;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.medium.FactoredMedium;
import org.specklet.core.model.MediumOptics;
import org.specklet.core.model.Threshold;
import org.specklet.core.pattern.Levels;

class AnalysisTest {
    @Test
    void thePapersXorExampleHasItsWeights() {
        // b = -0.5, w11 = w22 = 1 and w12 = -1.9, as in its figure 1.
        float[] sums = {-0.5f, 0.5f, 0.5f, -0.4f};
        WeightTensor tensor = WeightTensor.of(sums);

        assertThat(IntStream.range(0, 4).mapToObj(row -> Threshold.above(0).isHigh(sums[row])))
                .containsExactly(false, true, true, false);
        assertThat(tensor.weights()).containsExactly(new double[] {-0.5, 1, 1, -1.9}, within(1e-6));
        assertThat(tensor.superpositionError()).isCloseTo(-1.9, within(1e-6));
        assertThat(tensor.mu()).isCloseTo(Math.sqrt(2 * 1.9 * 1.9 / (2 + 2 * 1.9 * 1.9)), within(1e-6));
    }

    @Test
    void aPerceptronIsLinear() {
        WeightTensor tensor = WeightTensor.of(new float[] {1, 3, 4, 6});

        assertThat(tensor.mu()).isZero();
        assertThat(tensor.superpositionError()).isZero();
    }

    @Property(seed = "3", tries = 30)
    void weightsFollowFromAmplitudesAndPhases(@ForAll long seed) {
        double[] amplitudes = new Random(seed).doubles(4, 0.1, 1).toArray();
        double[] phases = new Random(seed + 1).doubles(4, 0, 2 * Math.PI).toArray();
        float[][] real = new float[4][1];
        float[][] imaginary = new float[4][1];
        for (int j = 0; j < 4; j++) {
            real[j][0] = (float) (amplitudes[j] * Math.cos(phases[j]));
            imaginary[j][0] = (float) (amplitudes[j] * Math.sin(phases[j]));
        }
        Analysis analysis = Analysis.of(
                new MediumOptics(FactoredMedium.ofTransmission(real, imaginary), BenchSpec.of(4, Levels.ON_OFF, 1)),
                Progress.SILENT);

        double[][] weights = analysis.tensors().get(0).matrix();
        for (int j = 0; j < 4; j++) {
            for (int k = 0; k < 4; k++) {
                double expected = (j == k ? 1 : 2) * amplitudes[j] * amplitudes[k] * Math.cos(phases[j] - phases[k]);
                assertThat(weights[j][k]).isCloseTo(expected, within(1e-4));
            }
        }
        assertThat(Arrays.copyOfRange(analysis.rmsByOrder(), 2, 4)).containsExactly(new double[2], within(1e-4));
    }

    @Test
    void oneDetectorReachesTheFunctionsOfItsThresholdsAndWindows() {
        Response response = new Response(0, new float[] {0, 1, 1.1f, 3}, new float[] {0.01f, 0.01f, 0.01f, 0.01f});

        // Windows miss only the two functions that alternate; a safe margin cannot part the middle rows.
        assertThat(Reach.of(List.of(response))).isEqualTo(new Reach(1, 8, 14, 8, 14));
    }

    @Test
    void thePerceptronsCountIsThatOfAllSmallIntegerWeights() {
        Set<Integer> separable = new HashSet<>();
        for (int code = 0; code < 7 * 7 * 7 * 7; code++) {
            int[] weights = {code % 7 - 3, code / 7 % 7 - 3, code / 49 % 7 - 3, code / 343 - 3};
            int[] sums = IntStream.range(0, 16)
                    .map(row -> IntStream.range(0, 4)
                            .map(j -> (row >> j & 1) * weights[j])
                            .sum())
                    .toArray();
            IntStream.rangeClosed(-13, 12)
                    .forEach(bias -> separable.add(IntStream.range(0, 16)
                            .map(row -> sums[row] > bias ? 1 << row : 0)
                            .sum()));
        }

        assertThat(Analysis.of(NoisyOptics.photodiodes(4, 2, 1), Progress.SILENT)
                        .reach()
                        .perceptron())
                .isEqualTo(separable.size());
    }

    @Test
    void aNarrowWindowIsNearerTheBinomialThanASingleThreshold() {
        List<Multiplicity> multiplicities = Analysis.of(NoisyOptics.photodiodes(4, 2000, 2), Progress.SILENT)
                .multiplicities();
        Multiplicity single = multiplicities.get(0);
        Multiplicity window = multiplicities.get(3);

        assertThat(window.probability()).isCloseTo(single.probability(), within(0.001));
        assertThat(Arrays.stream(window.binomial()).sum()).isCloseTo(1, within(1e-9));
        assertThat(window.distanceFromBinomial()).isLessThan(single.distanceFromBinomial() / 2);
    }
}
