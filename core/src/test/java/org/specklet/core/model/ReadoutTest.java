package org.specklet.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.core.Reason;
import org.specklet.core.math.RowSource;
import org.specklet.core.math.Rows;

class ReadoutTest {
    private static final int[] PREFIXES = {3, 6, 13};
    private static final int FEATURES = 13;
    private static final List<String> NAMES = List.of("a", "b", "c");

    private final SplittableRandom random = new SplittableRandom(1);

    private float[][] matrix(int rows, int columns) {
        float[][] values = new float[rows][columns];
        for (float[] row : values) {
            for (int column = 0; column < columns; column++) {
                row[column] = (float) random.nextDouble(0.5, 1.5);
            }
        }
        return values;
    }

    private float[] vector(int size) {
        return matrix(1, size)[0];
    }

    private Scoring scoring(boolean network) {
        float[][] triangle = matrix(FEATURES, FEATURES);
        IntStream.range(0, FEATURES).forEach(row -> Arrays.fill(triangle[row], 0, row, 0));
        Scorer scorer = network
                ? new Scorer.Perceptron(
                        matrix(FEATURES, 7),
                        Stream.generate(() -> new Scorer.Head(vector(7), matrix(7, 3), vector(3)))
                                .limit(3)
                                .toList())
                : new Scorer.Vote(new int[] {1, 2, 6});
        return new Scoring(
                PREFIXES,
                new Whitener(vector(FEATURES), triangle),
                new Prototypes(
                        Points.of(RowSource.of(matrix(30, FEATURES)), 30, FEATURES, 0),
                        new int[] {10, 5, 15},
                        vector(30),
                        0.01f),
                scorer);
    }

    private static Network network(Scoring scoring, float sureMargin, float maxDistance, Stakes stakes) {
        Exit exit = new Exit(
                1, new float[3], new RejectRule(-maxDistance, Float.NEGATIVE_INFINITY, 1, 0), sureMargin, maxDistance);
        return new Network(Transform.SQUARE_ROOT, List.of(), new Readout(scoring, List.of(exit, exit, exit), stakes));
    }

    private static Stakes stakes(float minConfidence, float... logCosts) {
        return new Stakes(NAMES, new int[] {0, 1, 2}, logCosts, minConfidence);
    }

    @Test
    void theDistanceIsToTheNearestWeightedPrototypeInTheFeaturesSoFar() {
        Scoring scoring = scoring(false);
        float[] features = vector(FEATURES);
        float[] whitened = scoring.whitener().apply(features.clone(), new float[FEATURES]);
        ScoringPass pass = new ScoringPass(scoring);
        for (int prefix = 0; prefix < PREFIXES.length; prefix++) {
            int count = PREFIXES[prefix];
            double expected = IntStream.range(0, 30)
                    .mapToDouble(i -> scoring.prototypes().weights()[i]
                            * (0.01 * count
                                    + Rows.squaredDistance(
                                            Arrays.copyOf(whitened, count),
                                            scoring.prototypes().points().toTable(30, FEATURES)[i])))
                    .min()
                    .orElseThrow();
            pass.moveTo(prefix, features);
            assertThat((double) pass.distance()).isCloseTo(Math.sqrt(expected), within(1e-3));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aResultDependsOnNoLaterReadingNorOnWhichExitsWereAskedAndSurvivesStorage(boolean network) {
        Network stored = network(scoring(network), 0.3f, 100, stakes(0, 0, 0, 0));
        Classifier live = new Classifier(stored);
        Classifier replay = new Classifier(Network.from(stored.toDocument()));
        Set<Integer> stops = new TreeSet<>();
        for (int round = 0; round < 300; round++) {
            float[] readings = vector(FEATURES);
            Classification early = live.classifyEarly(readings, FEATURES, 1.1f);
            Arrays.fill(readings, early.readings(), FEATURES, Float.NaN);
            Classification again = replay.classify(readings, early.readings(), 1.1f);
            assertThat(again.scores()).containsExactly(early.scores());
            assertThat(again.label()).isEqualTo(early.label());
            assertThat(again.confidence()).isEqualTo(early.confidence());
            stops.add(early.readings());
        }
        assertThat(stops).hasSizeGreaterThan(1);
    }

    @Test
    void anInputThatIsFarFromEveryPrototypeReadsOnAndIsUnknownHoweverSureTheNetworkIs() {
        float[] readings = vector(FEATURES);
        Rows.scale(readings, 1e4f, readings);
        Classification result =
                new Classifier(network(scoring(true), 0, 20, stakes(0, 0, 0, 0))).classifyEarly(readings, FEATURES, 1);
        assertThat(result.reason()).isEqualTo(Reason.UNKNOWN_INPUT);
        assertThat(result.readings()).isEqualTo(FEATURES);
    }

    @Test
    void aCostChangesTheLabelButNotTheOddsAndALeastConfidenceWithholdsIt() {
        Exit exit = new Exit(1, new float[3], new RejectRule(-1, Float.NEGATIVE_INFINITY, 1, 0));
        float[] scores = {1, 0, -5};
        Verdict costly = new Verdict(stakes(0, 0, 2, 0)).weigh(exit, scores);
        assertThat(costly.chosen()).isEqualTo(1);
        assertThat(costly.lead()).isEqualTo(-1);
        assertThat(costly.reason(exit, 0)).isNull();
        assertThat(new Verdict(stakes(0.7f, 0, 0, 0)).weigh(exit, scores).reason(exit, 0))
                .isNull();
        assertThat(new Verdict(stakes(0.8f, 0, 0, 0)).weigh(exit, scores).reason(exit, 0))
                .isEqualTo(Reason.AMBIGUOUS);
    }

    @Test
    void mergedClassesAreNoLongerRivals() {
        Exit exit = new Exit(1, new float[3], RejectRule.NONE);
        Stakes merged = stakes(0, 0, 0, 0).renamed(name -> name.equals("c") ? "c" : "z");
        Verdict verdict = new Verdict(merged).weigh(exit, new float[] {1, 0.9f, -2});
        assertThat(merged.names().get(verdict.chosen())).isEqualTo("z");
        assertThat(verdict.lead()).isEqualTo(3);
    }

    @Test
    void namingTheCommonestClassEveryTimeDoesNotBeatGuessing() {
        List<String> truths = IntStream.range(0, 1220)
                .mapToObj(row -> row < 20 ? "bad" : "good")
                .toList();
        Validation lazy = Validation.of(truths, Collections.nCopies(1220, "good"));
        assertThat(lazy.accuracy()).isEqualTo(lazy.guessedAccuracy()).isGreaterThan(0.98);
        assertThat(lazy.meanRecall()).isEqualTo(lazy.guessedRecall()).isEqualTo(0.5);
        assertThat(lazy.beatsGuessing()).isFalse();
        assertThat(Validation.of(truths, truths).beatsGuessing()).isTrue();
    }
}
