package org.specklet.trainer.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CrossValidationPartsTest {
    @Test
    void splitsKeepSpecimensWholeAndEveryClassToLearnFromAndJudgeNoRowTwice() {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 200; round++) {
            int kinds = random.nextInt(1, 6);
            int[] classes = IntStream.range(0, random.nextInt(kinds, 80))
                    .map(row -> row < kinds ? row : random.nextInt(kinds))
                    .toArray();
            int[] specimens =
                    random.ints(classes.length, 0, random.nextInt(1, 60)).toArray();
            List<Split> splits = Split.of(classes, specimens);
            for (Split split : splits) {
                assertThat(Arrays.stream(split.kept()).map(row -> classes[row]).distinct())
                        .hasSize(kinds);
                assertThat(Arrays.stream(split.kept()).map(row -> specimens[row]))
                        .doesNotContainAnyElementsOf(Arrays.stream(split.held())
                                .mapToObj(row -> specimens[row])
                                .toList());
            }
            assertThat(splits.stream().flatMapToInt(split -> Arrays.stream(split.held())))
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void everyRowOfARareClassJudgesHoweverManyOthersThereAre() {
        int[] rows = IntStream.range(0, 50_000).toArray();
        List<Split> splits =
                Split.of(Arrays.stream(rows).map(row -> row < 20 ? 1 : 0).toArray(), rows);
        int[] held = splits.stream()
                .flatMapToInt(split -> Arrays.stream(split.held()))
                .toArray();
        assertThat(held).contains(Arrays.copyOf(rows, 20)).hasSizeLessThan(5000);
    }

    @Test
    void aLogisticFitFindsTheOddsThatMadeItsCasesAndStaysFiniteWithNoError() {
        SplittableRandom random = new SplittableRandom(1);
        Logistic truth = new Logistic(0.3, -1, 0);
        Logistic fit = Logistic.fit(random.doubles(20_000, 0, 10)
                .mapToObj(measure -> Logistic.Case.of((float) measure, random.nextDouble() < truth.chance(measure), 1))
                .toList());
        assertThat(fit.first()).isCloseTo(0.3, within(0.02));
        assertThat(fit.second()).isCloseTo(-1, within(0.1));
        assertThat(Logistic.fit(Collections.nCopies(98, Logistic.Case.of(5, true, 1)))
                        .chance(5))
                .isBetween(0.98, 0.998);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.2, 0.02, 0.001})
    void aTailBoundIsPassedByAboutItsShareEvenBeyondTheValuesSeen(double share) {
        SplittableRandom random = new SplittableRandom(1);
        double meanBound = IntStream.range(0, 50)
                .mapToDouble(round -> Tail.bound(
                        DoubleStream.generate(random::nextExponential)
                                .limit(500)
                                .sorted()
                                .toArray(),
                        share))
                .average()
                .orElseThrow();
        assertThat(Math.exp(-meanBound) / share).isBetween(0.75, 1.33);
    }
}
