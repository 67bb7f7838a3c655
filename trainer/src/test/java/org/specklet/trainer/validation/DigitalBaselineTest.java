package org.specklet.trainer.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;

class DigitalBaselineTest {
    private static final Dataset TRAINING = new Dataset(
            List.of(new Sample(Pattern.of(1, 1, 1), "bright", null), new Sample(Pattern.of(-1, -1, -1), "dark", null)));

    /** All rows are nearest to "bright", but the last quarter are labelled "dark". */
    private static Dataset threeQuartersRight(int rows) {
        return new Dataset(IntStream.range(0, rows)
                .mapToObj(row -> new Sample(Pattern.of(1, 1, -1), 4 * row < 3 * rows ? "bright" : "dark", null))
                .toList());
    }

    @Test
    void aSmallSetIsScoredExactly() {
        assertThat(DigitalBaseline.accuracy(TRAINING, threeQuartersRight(400))).isEqualTo(0.75);
    }

    @Test
    void aLargeSetSortedByClassIsSampledFromEndToEnd() {
        assertThat(DigitalBaseline.accuracy(TRAINING, threeQuartersRight(60_000)))
                .isCloseTo(0.75, within(0.01));
    }
}
