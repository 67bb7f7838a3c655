package org.specklet.core.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.specklet.core.store.Document;

class DatasetTest {
    @ParameterizedTest
    @CsvSource({"3, 1, false", "5, 81, false", "5, 16, true", "4200, 257, false"})
    void storedRowsComeBackAsTheyWereAtABitAValueUnlessOneIsOff(int rows, int inputs, boolean ternary) {
        SplittableRandom random = new SplittableRandom(rows);
        Dataset data = new Dataset(IntStream.range(0, rows)
                .mapToObj(row -> new Sample(
                        ternary
                                ? Pattern.generate(inputs, input -> random.nextInt(-1, 2))
                                : Pattern.random(inputs, random),
                        "class " + row % 3,
                        row == 1 ? "group" : null))
                .toList());
        Document stored = data.toDocument();
        assertThat(stored.bytes(ternary ? "patterns" : "bits")).hasSize(rows * (ternary ? inputs : (inputs + 7) / 8));
        assertThat(Dataset.from(Dataset.from(stored).toDocument())).isEqualTo(data);
    }
}
