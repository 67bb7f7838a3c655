package org.specklet.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.specklet.core.InputException;

/** Pillow, tifffile and libtiff wrote the files in pictures/. Upright, each shows the same 4 × 3 blocks of 8 pixels. */
class PictureFolderTest {
    private static final float[] BLOCKS = {0, .2f, .4f, .6f, .8f, 1, 0, .2f, 1, 1, .4f, 0};

    @TempDir
    Path folder;

    private Path copy(String name, String into) throws IOException {
        return Fixtures.copy("pictures/" + name, folder.resolve(into));
    }

    @ParameterizedTest
    @CsvSource({
        "o2.jpg,1",
        "o3.jpg,1",
        "o4.jpg,1",
        "o5.jpg,1",
        "o6.jpg,1",
        "o7.jpg,1",
        "o8.jpg,1",
        "o5.tif,1",
        "o6.tif,1",
        "o7.tif,1",
        "o6.png,1",
        "cmyk.jpg,1",
        "u16.png,1",
        "u8.pgm,1",
        "u12.pgm,1",
        "ascii.pgm,1",
        "u8-jpeg.tif,1",
        "u8-pack.tif,1",
        "white0.tif,1",
        "tiled.tif,1",
        "u16-lzw2.tif,1",
        "u16-lzw2-be.tif,1",
        "rgb16-zip2.tif,1",
        "u32-zip2.tif,1",
        "i32-lzw2.tif,1",
        "f32-lzw.tif,1",
        "f32-255-zip3.tif,1",
        "f32-255-lzw2.tif,1",
        "f64-255.tif,1",
        "thumb.tif,1",
        "f32-pages.tif,3"
    })
    void everyFormGivesTheUprightPictureAndIsRefusedWhenCutShort(String name, int pages) throws IOException {
        Path file = copy(name, "a");

        assertThat(Fixtures.pictures(folder, null)).hasSize(pages).allSatisfy(read -> {
            assertThat(read.picture().width()).isEqualTo(32);
            assertThat(read.picture().scaled(4, 3)).containsExactly(BLOCKS, within(0.01f));
            assertThat(read.name()).startsWith("a/" + name);
        });

        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) * 3 / 5));
        assertThatThrownBy(() -> Fixtures.pictures(folder, null))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(name);
    }

    @Test
    void litterIsPassedOver() throws IOException {
        copy("u8.pgm", "a/monday");
        for (String place : List.of("", "a", "a/monday")) {
            for (String litter :
                    List.of("@eaDir", "#recycle", "$RECYCLE.BIN", "System Volume Information", ".snapshot")) {
                copy("u16.png", Path.of(place, litter).toString());
            }
            for (String litter :
                    List.of("Icon\r", "Icon_", "._u8.pgm", "Thumbs.db", "u8.pgm:Zone.Identifier", "a.lnk")) {
                Files.writeString(folder.resolve(place).resolve(litter), litter.startsWith("Icon") ? "" : "x");
            }
        }

        assertThat(Fixtures.pictures(folder, null)).singleElement().satisfies(read -> {
            assertThat(read.label()).isEqualTo("a");
            assertThat(read.group()).isEqualTo("monday");
        });
    }

    @Test
    void aPictureThatCannotBeReadIsNeverPassedOver() throws IOException {
        Path zstd = copy("u16-zstd.tif", "a");
        assertThatThrownBy(() -> Fixtures.pictures(folder, null))
                .hasMessageContainingAll("u16-zstd.tif", "Compression");

        Files.move(zstd, zstd.resolveSibling("IMG_1.HEIC"));
        assertThatThrownBy(() -> Fixtures.pictures(folder, null)).hasMessageContainingAll("IMG_1.HEIC", "Convert it");
    }

    @Test
    void labelsThatNameTheirFilesGoByThoseNames() throws IOException {
        copy("o2.jpg", "all");
        copy("o3.jpg", "all");
        Path labels = Files.writeString(folder.resolve("l.csv"), "File name;label;group\nC:\\x\\o3.jpg;b;2\no2;a;1\n");

        assertThat(Fixtures.pictures(folder.resolve("all"), labels))
                .extracting(read -> read.name() + " " + read.label() + read.group())
                .containsExactly("o2.jpg a1", "o3.jpg b2");
    }
}
