package org.specklet.trainer.classifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.core.Progress;
import org.specklet.core.Spread;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.math.Rows;
import org.specklet.core.model.Classifier;
import org.specklet.core.model.Model;
import org.specklet.core.model.Readout;
import org.specklet.core.model.Recipe;
import org.specklet.core.model.Scorer;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Pattern;

/** Trains on made-up readings, whose classes are Gaussian clouds. */
class ReadoutTrainerTest {
    private static final int DETECTORS = 6;

    private final SplittableRandom random = new SplittableRandom(1);

    /** A cloud's middle lies {@code shift} deviations along the first feature. */
    private float[] cycle(double shift) {
        float[] readings = new float[DETECTORS];
        for (int i = 0; i < DETECTORS; i++) {
            readings[i] = (float) Math.pow(1 + 0.03 * (random.nextGaussian() + (i == 0 ? shift : 0)), 2);
        }
        return readings;
    }

    private static Policy policy(double rejectRate, Map<String, Double> costs, double minConfidence) {
        return new Policy(rejectRate, costs, minConfidence, ReadoutKind.PROTOTYPES);
    }

    private static TrainedClassifier train(
            Policy policy,
            int rows,
            IntFunction<String> label,
            IntFunction<Object> specimen,
            IntFunction<float[]> cycle) {
        LabelledRows labelled = LabelledRows.of(
                IntStream.range(0, rows).mapToObj(label).toList(),
                IntStream.range(0, rows).mapToObj(specimen).toList());
        return new ReadoutTrainer(new ClassifierSettings(1, 1, 0, 1, policy), Progress.SILENT)
                .fit(labelled, IntStream.range(0, rows).mapToObj(cycle).toArray(float[][]::new), DETECTORS)
                .toClassifier(
                        BenchSpec.of(1, Levels.PHASE, DETECTORS),
                        ExposurePlan.of(List.of(Pattern.ones(1)), Spread.over(DETECTORS, DETECTORS)),
                        null,
                        new Recipe(ClassifierTrainer.METHOD, Map.of(), null));
    }

    /** Every {@code oneIn}-th row is bad, and lies three deviations from the good ones. */
    private Model sorter(Policy policy, int oneIn) {
        return train(
                        policy,
                        1200,
                        row -> row % oneIn == 0 ? "bad" : "good",
                        row -> row,
                        row -> cycle(row % oneIn == 0 ? 3 : 0))
                .model();
    }

    /** The share of a cloud's new rows that get this label; null stands for none. */
    private double share(Model model, double shift, String label) {
        Classifier classifier = new Classifier(model.network());
        return IntStream.range(0, 3000)
                        .filter(row -> Objects.equals(
                                classifier.classify(cycle(shift), 1).label(), label))
                        .count()
                / 3000.0;
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.01, 0.1})
    void goodSpecimensAloneLoseAtMostTheRejectRateAndTurnOthersAway(double rate) {
        Model model = train(policy(rate, Map.of(), 0), 3000, row -> "good", row -> row, row -> cycle(0))
                .model();
        assertThat(share(model, 0, null)).isBetween(rate / 5, 1.2 * rate);
        assertThat(share(model, 7, null)).isGreaterThan(0.95);
    }

    @Test
    void twoInterleavedGroupsDoNotLoosenTheBound() {
        float[][] rows = IntStream.range(0, 1500).mapToObj(row -> cycle(0)).toArray(float[][]::new);
        Policy policy = policy(0.05, Map.of(), 0);
        double alone = share(
                train(policy, rows.length, row -> "good", row -> row, row -> rows[row])
                        .model(),
                4,
                null);
        double grouped = share(
                train(policy, rows.length, row -> "good", row -> row % 2, row -> rows[row])
                        .model(),
                4,
                null);
        assertThat(grouped).isCloseTo(alone, within(0.06));
    }

    @Test
    void repeatsOfASpecimenDoNotTightenTheBoundNorNarrowTheInterval() {
        float[][] specimens =
                IntStream.range(0, 200).mapToObj(row -> cycle(row % 2)).toArray(float[][]::new);
        Model model = train(
                        policy(0.05, Map.of(), 0),
                        1000,
                        row -> "kind " + row / 5 % 2,
                        row -> row / 5,
                        row -> specimens[row / 5])
                .model();
        assertThat(share(model, 0, null)).isLessThan(0.08);
        assertThat(model.validation().redundancy()).isCloseTo(5, within(0.01f));
    }

    @Test
    void classesWeighTheSameWhateverTheirSizesAndACostMovesTheBalance() {
        Model equal = sorter(Policy.DEFAULT, 12);
        assertThat(share(equal, 3, "bad")).isGreaterThan(0.86).isCloseTo(share(equal, 0, "good"), within(0.08));
        Model careful = sorter(policy(0.01, Map.of("BAD ", 20.0), 0), 12);
        assertThat(share(careful, 3, "good")).isLessThan(share(equal, 3, "good") / 2);
        assertThat(Policy.of(careful).costs().get("bad")).isCloseTo(20, within(0.01));
    }

    @Test
    void aScarceClassIsMostlyCaughtAndCostsFewGoodParts() {
        Model model = sorter(Policy.DEFAULT, 60);
        assertThat(share(model, 3, "good")).isLessThan(0.25);
        assertThat(share(model, 0, "good")).isGreaterThan(0.93);
    }

    @Test
    void aLeastConfidenceWithholdsTheDoubtfulRowsOnly() {
        Model model = sorter(policy(0.01, Map.of(), 0.9), 2);
        assertThat(share(model, 1.5, null)).isGreaterThan(0.3);
        assertThat(share(model, 0, "bad")).isLessThan(0.025);
        assertThat(share(model, -1, "good")).isGreaterThan(0.9);
    }

    @Test
    void theNetworkWinsAtAPlainBoundaryThroughOneCloud() {
        float[][] rows = IntStream.range(0, 600).mapToObj(row -> cycle(0)).toArray(float[][]::new);
        Model model = train(
                        Policy.DEFAULT,
                        rows.length,
                        row -> rows[row][0] > rows[row][1] ? "left" : "right",
                        row -> row,
                        row -> rows[row])
                .model();
        assertThat(((Readout) model.network().decision()).scoring().scorer()).isInstanceOf(Scorer.Perceptron.class);
        assertThat(model.validation().accuracy()).isGreaterThan(0.96);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 100})
    void moreSpecimensHelpOnlyWhereTheClassesHaveShapesLeftToFind(int shapes) {
        float[][] middles =
                IntStream.range(0, shapes).mapToObj(shape -> cycle(shape % 2)).toArray(float[][]::new);
        TrainedClassifier trained = train(policy(0.01, Map.of(), 0), 300, row -> "kind " + row % 2, row -> row, row -> {
            float[] readings = middles[row % shapes].clone();
            Rows.addScaled(cycle(0), 0.1f, readings);
            return readings;
        });
        assertThat(trained.learningCurve().get().moreWouldHelp()).isEqualTo(shapes > 2);
    }

    @Test
    void arbitraryLabelsDoNotBeatGuessing() {
        assertThat(train(Policy.DEFAULT, 300, row -> "kind " + row % 3, row -> row, row -> cycle(0))
                        .model()
                        .validation()
                        .beatsGuessing())
                .isFalse();
    }
}
