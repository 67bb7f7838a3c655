package org.specklet.formats;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.specklet.core.pattern.LabelledPicture;

class TablePicturesTest {
    @TempDir
    Path folder;

    /** Three pictures of 4 × 4 with black corners. {@code row} places the label and the pixels. */
    private Path table(String header, String row, IntUnaryOperator pixel) throws IOException {
        String pixels =
                IntStream.range(0, 16).mapToObj(i -> "" + pixel.applyAsInt(i)).collect(joining(","));
        return Files.writeString(
                folder.resolve("t.csv"),
                header
                        + IntStream.of(7, 2, 1)
                                .mapToObj(label -> row.formatted(label, pixels) + "\n")
                                .collect(joining()));
    }

    private static String header(IntFunction<String> name) {
        return "label," + IntStream.range(0, 16).mapToObj(name).collect(joining(",")) + "\n";
    }

    private static int shade(int pixel) {
        return pixel % 15 * 17;
    }

    static Stream<Arguments> forms() {
        return Stream.of(
                Arguments.of(header(i -> "pixel" + i), "%s,%s", 4),
                Arguments.of(header(i -> (i / 8 + 1) + "x" + (i % 8 + 1)), "%s,%s", 8),
                Arguments.of("", "%s,%s", 4),
                Arguments.of("", "%2$s,%1$s", 4));
    }

    @ParameterizedTest
    @MethodSource("forms")
    void aRowOfShadesIsAPicture(String header, String row, int width) throws IOException {
        List<LabelledPicture> read = Fixtures.pictures(table(header, row, TablePicturesTest::shade), null);

        assertThat(read).extracting(LabelledPicture::label).containsExactly("7", "2", "1");
        assertThat(read.get(2).picture().width()).isEqualTo(width);
        assertThat(read.get(2).picture().pixels()[3]).isEqualTo(0.2f);
    }

    @Test
    void patternsAndReadingsAreNoPictures() throws IOException {
        assertThatThrownBy(() -> PatternFiles.read(table(header(i -> "p" + i), "%s,%s", i -> i % 2), 4, null))
                .hasMessageContaining("has 16 values, but 4 inputs");
        assertThatThrownBy(() ->
                        PatternFiles.read(table(header(i -> "p" + i), "%s,%s", i -> i == 5 ? 11 : 1), 16, null))
                .hasMessageContainingAll("line 2", "p5");
        assertThatThrownBy(() ->
                        PatternFiles.read(table(header(i -> "ch" + i), "%s,%s", TablePicturesTest::shade), 16, null))
                .hasMessageContaining("a logger's readings");
    }
}
