package org.specklet.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.specklet.core.Spread;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.pattern.Pattern;

class LayersTest {
    private static float[] floats(SplittableRandom random, int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = (float) random.nextDouble(-1, 1);
        }
        return values;
    }

    @Property(tries = 100, seed = "1")
    void prototypesScoreMinusTheSquaredDistance(@ForAll @IntRange(min = 1, max = 9) int readings, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        float[][] stored =
                Stream.generate(() -> floats(random, 5)).limit(readings).toArray(float[][]::new);
        float[] in = floats(random, readings);
        float[] out = floats(random, 5);
        new PrototypeLayer(stored).apply(in, out);
        assertThat((double) out[3])
                .isCloseTo(
                        -IntStream.range(0, readings)
                                .mapToDouble(i -> Math.pow(stored[i][3] - in[i], 2))
                                .sum(),
                        within(1e-5));
    }

    @Property(tries = 100, seed = "1")
    void aSparseUnitIsItsWeightedSum(@ForAll @IntRange(min = 0, max = 13) int terms, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        SparseLayer.Unit unit = new SparseLayer.Unit(random.ints(terms, 0, 7).toArray(), floats(random, terms), 0.5f);
        float[] in = floats(random, 7);
        float[] out = new float[2];
        SparseLayer.of(7, List.of(unit, unit), SparseLayer.Output.SUM, List.of())
                .apply(in, out);
        assertThat((double) out[1])
                .isCloseTo(
                        0.5
                                + IntStream.range(0, terms)
                                        .mapToDouble(i -> unit.weights()[i] * in[unit.sources()[i]])
                                        .sum(),
                        within(1e-5));
    }

    /** Three memories of five readings each, of which the first four are the preview. */
    private static float[] shortlisted(float... readings) {
        List<SparseLayer.Unit> units = IntStream.range(0, 3)
                .mapToObj(unit -> new SparseLayer.Unit(
                        IntStream.range(5 * unit, 5 * unit + 5).toArray(), new float[] {1, 1, 1, 1, 4}, 0))
                .toList();
        Layer layer = new ShortlistLayer(
                SparseLayer.of(15, units, SparseLayer.Output.SUM, List.of()),
                new float[] {0.125f, 0.125f, 0.125f},
                IntStream.range(0, 15).filter(reading -> reading % 5 < 4).toArray(),
                new float[] {0.25f, 0.25f, 0.25f},
                0.5f);
        float[] out = new float[3];
        Layer.from(layer.toDocument()).apply(readings, out);
        return out;
    }

    @Test
    void onlyMemoriesWhosePreviewReachesTheBarAreSummed() {
        assertThat(shortlisted(8, 8, 8, 8, 8, 5, 5, 5, 5, 15, 3, 3, 3, 3, 1)).containsExactly(8, 10, 3);
    }

    @Test
    void aHotPixelInOnePreviewDoesNotHideTheWinner() {
        assertThat(shortlisted(40, 0, 0, 0, 0, 4, 4, 4, 4, 12, 1, 1, 1, 1, 0)).containsExactly(5, 8, 1);
    }

    @Test
    void aDirectionIsWhitenedAndScaledToItsRadius() {
        float[] out = new float[2];
        new DirectionLayer(new float[] {1, 1}, new float[][] {{2, 1}, {0, 0.5f}}, 10).apply(new float[] {7, 6}, out);
        assertThat(out).containsExactly(new float[] {6, 8}, within(1e-5f));
    }

    @Test
    void aReadingInsideTheNoiseMarginGivesNoLabel() {
        SparseLayer window = SparseLayer.of(
                1,
                List.of(new SparseLayer.Unit(new int[] {0}, new float[] {1}, 0)),
                SparseLayer.Output.BIT,
                List.of(new Threshold(0.2f, 0.6f, false, 0.05f)));
        Classifier classifier = new Classifier(new Network(Transform.NONE, List.of(window), new Bits(List.of("y"))));
        assertThat(Stream.of(0.1f, 0.22f, 0.4f, 0.58f, 0.9f)
                        .map(reading ->
                                classifier.classify(new float[] {reading}, 1).label()))
                .containsExactly("0", null, "1", null, "0");
    }

    @Test
    void theIntervalIsWilsons() {
        assertThat(new Validation(100, 90, 0, List.of(), new int[0], List.of()).interval())
                .containsExactly(new double[] {0.8256, 0.9448}, within(1e-4));
    }

    @Test
    void unequalDetectorsDoNotHideDrift() {
        SplittableRandom random = new SplittableRandom(1);
        ExposurePlan plan = Probes.planFor(ExposurePlan.of(List.of(Pattern.ones(81)), Spread.over(8, 8)));
        float[][] speckles = new float[2][plan.readings()];
        for (float[] speckle : speckles) {
            for (int i = 0; i < speckle.length; i++) {
                speckle[i] = (float) ((i % 8 < 4 ? 1 : 5) * (3 + random.nextExponential()));
            }
        }
        Probes probes = new Probes(plan, speckles[0]);
        assertThat(probes.fieldCorrelation(speckles[0])).isCloseTo(1, within(1e-4f));
        assertThat(probes.fieldCorrelation(speckles[1])).isLessThan(0.5f);
    }
}
