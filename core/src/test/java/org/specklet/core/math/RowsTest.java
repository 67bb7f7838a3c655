package org.specklet.core.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RowsTest {
    @Property(tries = 200, seed = "1")
    void theHighestAllowedPlacesAreThoseThatSortingFinds(
            @ForAll @IntRange(max = 40) int size, @ForAll @IntRange(max = 30) int count, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        float[] scores = new float[size];
        IntStream.range(0, size).forEach(place -> scores[place] = (float) random.nextGaussian());
        assertThat(Rows.highest(scores, count, place -> place % 3 != 0))
                .containsExactly(IntStream.range(0, size)
                        .filter(place -> place % 3 != 0)
                        .boxed()
                        .sorted(Comparator.comparingDouble(place -> -scores[place]))
                        .limit(count)
                        .mapToInt(Integer::intValue)
                        .sorted()
                        .toArray());
    }
}
