package org.specklet.formats;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.core.InputException;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.LabelledPicture;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;

/** Arrays as MATLAB and numpy users keep them. numpy, scipy and h5py wrote the files in arrays/. */
class ArraysTest {
    private static final List<Sample> CLEAN = List.of(
            new Sample(Pattern.of(1, -1, 1, 1, -1, -1, 1, 1, 1), "cat", null),
            new Sample(Pattern.of(-1, -1, 1, -1, 1, 1, 1, -1, 1), "bëar", null));

    @TempDir
    Path folder;

    private Path copy(String name) throws IOException {
        return Fixtures.copy("arrays/" + name, folder);
    }

    private static Dataset read(Object data, Object labels) {
        return PatternFiles.read(Path.of(data.toString()), Path.of(labels.toString()), 9, null, Levels.PHASE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"columns.mat", "columns-v73.mat", "columns.npz", "stack-4d.mat"})
    void patternsEitherWayUpFindTheirTextLabels(String name) throws IOException {
        Path file = copy(name);

        assertThat(read(file, file).samples()).isEqualTo(CLEAN);
    }

    @Test
    void severalVariablesThatCouldBeMeantAreNamed() throws IOException {
        Path file = copy("ambiguous.mat");

        assertThatThrownBy(() -> read(file, file + ":names"))
                .hasMessageContainingAll("pictures (3×3×2)", "vectors (9×2)");
        assertThatThrownBy(() -> read(file + ":vectors", file)).hasMessageContainingAll("names (2 texts)", "tilt");
        assertThat(read(file + ":vectors", file + ":names").samples()).isEqualTo(CLEAN);
    }

    @ParameterizedTest
    @CsvSource({
        "categorical.mat,,kinds = cellstr(kinds);",
        "categorical.mat,:kinds,kinds = cellstr(kinds);",
        "categorical-v73.mat,,kinds = cellstr(kinds);",
        "pickled.npy,,x = numpy.array(x.tolist())"
    })
    void aClassThatCannotBeReadComesWithTheLineThatConvertsIt(String name, String variable, String line) {
        assertThatThrownBy(() -> LabelFiles.read(Path.of(copy(name) + requireNonNullElse(variable, ""))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(line);
    }

    @ParameterizedTest
    @ValueSource(strings = {"grey.npy", "grey-float.npy", "grey-rgb.npz", "grey.mat"})
    void aStackOfGreyPicturesKeepsItsShadesAndItsGroups(String name) throws IOException {
        Path labels = Files.writeString(folder.resolve("labels.csv"), "label,group\na,1\nb,2\n");

        LabelledPicture second = Fixtures.pictures(copy(name), labels).get(1);

        assertThat(second.picture().width()).isEqualTo(5);
        assertThat(second.picture().pixels()[6]).isCloseTo(26 * 6 / 255f, within(1e-6f));
        assertThat(List.of(second.label(), second.group(), second.name())).containsExactly("b", "2", "row 2");
    }

    @Test
    void squarePicturesAreNoMediumAndPatternsAreNoPictures() throws IOException {
        Path square = folder.resolve("square.npy");
        Npy.writeFloats(square, new int[] {3, 6, 6}, index -> index % 7 * 30);

        assertThat(MediumFiles.holdsMedium(square.toString())).isFalse();
        assertThatThrownBy(() -> MediumFiles.read(square.toString())).hasMessageContaining("pictures");
        Npy.writeFloats(folder.resolve("centred.npy"), new int[] {3, 6, 6}, index -> index % 7 - 3.5);
        assertThat(MediumFiles.holdsMedium(folder.resolve("centred.npy").toString()))
                .isFalse();
        assertThat(PictureFiles.holdsPictures(copy("stack-4d.mat"))).isFalse();
        assertThat(PictureFiles.holdsPictures(copy("rows-v73.mat"))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"columns.mat", "columns.npz", "grey.npy"})
    void randomDamageGivesRowsOrARefusalAndNothingElse(String name) throws IOException {
        byte[] whole = Files.readAllBytes(copy(name));
        SplittableRandom random = new SplittableRandom(3);
        int refusals = 0;
        for (int round = 0; round < 60; round++) {
            byte[] bytes = round < 5 ? Arrays.copyOf(whole, round + 1) : whole.clone();
            bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
            try {
                assertThat(PatternFiles.read(Files.write(folder.resolve(round + name), bytes), 9, null)
                                .inputs())
                        .isEqualTo(9);
            } catch (InputException refused) {
                refusals++;
            }
        }
        assertThat(refusals).isBetween(5, 59);
    }
}
