package org.specklet.trainer.classifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.FactoredMedium;
import org.specklet.core.model.MediumOptics;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Pattern;
import org.specklet.trainer.math.Noise;

class ProjectionTest {
    private static final int CELLS = 12;

    private final SplittableRandom random = new SplittableRandom(1);
    private final FactoredMedium medium =
            FactoredMedium.ofTransmission(Noise.gaussian(CELLS, 3, 1, random), Noise.gaussian(CELLS, 3, 1, random));

    private Light light(Levels levels, boolean objects) {
        float[] saturation = {Float.MAX_VALUE, Float.MAX_VALUE, Float.MAX_VALUE};
        return new Light(
                new BenchSpec(CELLS, levels, objects, 3, 0, Map.of()), medium, new int[] {0, 1, 2}, saturation, 0);
    }

    @ParameterizedTest
    @CsvSource({"PHASE, false", "PHASE, true", "ON_OFF, false", "ON_OFF, true"})
    void predictionsAreWhatTheMediumReadsOnEveryKindOfBench(Levels levels, boolean objects) {
        Light light = light(levels, objects);
        List<Pattern> masks = List.of(Pattern.random(CELLS, random), Pattern.random(CELLS, random));
        Pattern input = Pattern.random(CELLS, random);
        float[] read = new float[6];
        new MediumOptics(medium, light.spec()).read(ExposurePlan.of(masks, light.detectors()), input, read);
        assertThat(light.predict(PatternSpecimens.of(List.of(input), objects), new int[1], masks)[0])
                .containsExactly(read, within(1e-3f));
    }

    @Test
    void aCommonPhaseDoesNotChangeTheLightOfAComplexPicture() {
        Projection projection = new Projection(light(Levels.ON_OFF, true), true, 2);
        projection.show(Noise.gaussian(2, CELLS, 1, random));
        float[][] picture = Noise.gaussian(2, CELLS, 1, random);
        float[][] turned = {Rows.scaled(picture, -1)[1], picture[0]};
        assertThat(features(projection, turned, new float[2][6]))
                .containsExactly(features(projection, picture, new float[2][6]), within(1e-4f));
    }

    @Test
    void theSlopesByMaskAreThoseOfTheLight() {
        Projection projection = new Projection(light(Levels.ON_OFF, true), true, 2);
        float[][] masks = Noise.gaussian(2, CELLS, 1, random);
        float[][] picture = Noise.gaussian(2, CELLS, 1, random);
        float[][] amplitudes = new float[2][6];
        projection.show(masks);
        features(projection, picture, amplitudes);
        float[][] slopes = new float[2][CELLS];
        projection.carryBack(
                Arrays.stream(picture)
                        .map(part -> Rows.transpose(new float[][] {part}))
                        .toArray(float[][][]::new),
                new float[][][] {{amplitudes[0]}, {amplitudes[1]}},
                slopes);
        for (int cell = 0; cell < CELLS; cell++) {
            double[] halfLight = new double[2];
            for (int side = 0; side < 2; side++) {
                float[][] moved = Rows.scaled(masks, 1);
                moved[1][cell] += side - 0.5f;
                projection.show(moved);
                halfLight[side] = Rows.squaredDistance(features(projection, picture, amplitudes), new float[6]) / 2;
            }
            assertThat((double) slopes[1][cell]).isCloseTo(halfLight[1] - halfLight[0], within(1e-3));
        }
    }

    private static float[] features(Projection projection, float[][] picture, float[][] amplitudes) {
        float[] features = new float[6];
        projection.project(picture, amplitudes, features);
        return features;
    }
}
