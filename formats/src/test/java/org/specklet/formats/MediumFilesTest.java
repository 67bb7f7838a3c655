package org.specklet.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.core.InputException;
import org.specklet.core.medium.Medium;

/** The files in arrays/ were written by numpy, scipy and h5py, and those here hold the rows (i, 1, 2 - i) and (3 + 2i, 4, 5 + i). */
class MediumFilesTest {
    @TempDir
    Path folder;

    private Path copy(String name) throws IOException {
        return Fixtures.copy("arrays/" + name, folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rows-c16-fortran.npy",
                "matrices-f2-big-endian.npy",
                "matrices-i8.npy",
                "matrices-v5.mat",
                "rows.npz",
                "rows-v73.mat"
            })
    void everyFormGivesTheSameMediumAndIsRefusedWhenCutShort(String name) throws IOException {
        Path file = copy(name);
        MediumFiles.write(folder.resolve("again.npy"), MediumFiles.read(file.toString()));
        Medium medium = MediumFiles.read(folder.resolve("again.npy").toString());
        assertThat(medium.couplings(0)).containsExactly(new float[] {1, 0, -1, 0, 1, 2, -1, 2, 5}, within(0f));
        assertThat(medium.intensity(1, new byte[] {1, -1, 1})).isEqualTo(25);
        Path cut = Files.write(folder.resolve("cut-" + name), Arrays.copyOf(Files.readAllBytes(file), 150));
        assertThatThrownBy(() -> MediumFiles.read(cut.toString()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("cut-");
    }

    @Test
    void aMissingVariableListsThoseThatExist() {
        assertThatThrownBy(() -> MediumFiles.read(copy("matrices-v5.mat") + ":W"))
                .hasMessageContaining("V (3×3×2)");
    }

    @Test
    void aHeaderThatClaimsTerabytesIsRefusedAtOnce() throws IOException {
        Path file = copy("matrices-i8.npy");
        Files.writeString(
                file,
                Files.readString(file, StandardCharsets.ISO_8859_1)
                        .replace("(2, 3, 3), }         ", "(2000000000, 99, 99)}"),
                StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> MediumFiles.read(file.toString()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("ends before");
    }
}
