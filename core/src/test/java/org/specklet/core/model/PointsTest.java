package org.specklet.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.core.math.RowSource;
import org.specklet.core.math.Rows;

class PointsTest {
    private static final float BYTES = Float.MAX_VALUE;
    private static final float FLOATS = 0;
    private static final float FLOOR = 0.01f;

    private final SplittableRandom random = new SplittableRandom(1);

    private float[][] table(int rows, int columns, double spread) {
        RowSource noise = (row, into) -> {
            for (int column = 0; column < columns; column++) {
                into[column] = (float) random.nextGaussian(0, spread);
            }
        };
        return noise.toTable(rows, columns);
    }

    private static Points points(float[][] table, float coarsestStep) {
        return Points.of(RowSource.of(table), table.length, table[0].length, coarsestStep);
    }

    private static float[] ones(int size) {
        float[] ones = new float[size];
        Arrays.fill(ones, 1);
        return ones;
    }

    private static float squareToFirst(Points points, float[] input) {
        Ruler ruler = points.ruler(new int[] {input.length}, ones(points.size()), FLOOR);
        int[] marks = new int[points.size()];
        ruler.measure(0, input, marks);
        return ruler.squareOf(marks[0]);
    }

    @ParameterizedTest
    @ValueSource(floats = {BYTES, FLOATS})
    void marksGiveTheWeightedDistanceAtAnyPrefixWhicheverWereAskedBeforeAndAfterStorage(float coarsestStep) {
        for (int round = 0; round < 100; round++) {
            int[] prefixes = random.ints(4, 1, 70).sorted().distinct().toArray();
            int features = prefixes[prefixes.length - 1];
            float[][] table = table(random.nextInt(20, 100), features, 2);
            float[] weights = new float[table.length];
            IntStream.range(0, weights.length).forEach(point -> weights[point] = random.nextFloat(0.5f, 2));
            float[] input = table(1, features, 2)[0];
            Points points = points(table, coarsestStep);
            Ruler stepping = points.ruler(prefixes, weights, FLOOR);
            Ruler jumping = Points.from(points.toDocument()).ruler(prefixes, weights, FLOOR);
            int[] marks = new int[table.length];
            int[] again = new int[table.length];

            for (int prefix = 0; prefix < prefixes.length; prefix++) {
                stepping.measure(prefix, input, marks);
                jumping.restart();
                jumping.measure(prefix, input, again);
                assertThat(again).isEqualTo(marks);
                int count = prefixes[prefix];
                for (int point = 0; point < table.length; point++) {
                    double square = Rows.squaredDistance(Arrays.copyOf(input, count), table[point]) + FLOOR * count;
                    assertThat(Math.sqrt(stepping.squareOf(marks[point]) / weights[point]))
                            .isCloseTo(Math.sqrt(square), within(coarsestStep == BYTES ? 0.12 : 0.001));
                }
            }
        }
    }

    @Test
    void pointsThatNeedFinerStepsThanAByteHasKeepEveryDigit() {
        float[][] table = {{100, 0.001f}, {-100, 0.002f}};

        assertThat(points(table, 0.5f).toTable(2, 2)).isDeepEqualTo(table);
        assertThat(points(table, 1).toTable(2, 2)).isDeepEqualTo(new float[][] {{100, 0}, {-100, 0}});
    }

    @ParameterizedTest
    @ValueSource(floats = {1, -1, -3.9f})
    void theLargestSumsDoNotOverflow(float place) {
        float[] corner = ones(BytePoints.MAX_FEATURES);
        float[] input = Rows.scaled(new float[][] {corner}, place)[0];

        assertThat((double) squareToFirst(points(new float[][] {corner}, BYTES), input))
                .isCloseTo(Rows.squaredDistance(corner, input) + FLOOR * corner.length, withinPercentage(1));
    }

    @ParameterizedTest
    @ValueSource(floats = {30, -1e3f, 1e30f, Float.NEGATIVE_INFINITY, Float.NaN})
    void oneWildReadingIsFarFromEveryPoint(float wild) {
        float[][] table = table(50, 64, 0.25);
        float[] input = table[0].clone();
        input[7] = wild;

        assertThat(squareToFirst(points(table, BYTES), input)).isGreaterThan(25 * 25);
    }

    @Test
    void anExactCopyIsNeverAtZero() {
        float[][] table = {{127, 0}, {0, 127}};

        assertThat(squareToFirst(points(table, BYTES), table[0])).isPositive();
    }
}
