package org.specklet.formats;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.core.InputException;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;

class PatternFilesTest {
    private static final List<Sample> CLEAN =
            List.of(new Sample(Pattern.of(1, -1, 1), "a", null), new Sample(Pattern.of(-1, -1, 1), "b", null));

    @TempDir
    Path folder;

    private Dataset read(String text) throws IOException {
        return PatternFiles.read(Files.writeString(folder.resolve("rows.csv"), text), 3, null);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "label,p0,p1,p2\na,1,-1,1\nb,-1,-1,1",
                "\uFEFFLabel;X;Y;Z\r\na;1,0;-1,0;1,0\r\n;;;\r\nb;-1,0;-1,0;1,0\r\n\r\n",
                "Run 7, Monday\n\np0\tp1\tp2\tLABEL\n1\t0\t1\ta\n0\t0\t1\tb\n",
                ",label,0,1,2\n0,a,1.0e+00,-1.0e+00,1.0e+00\n1,b,-1.000E+00,-1,1\n",
                "p1,label,p10,p0\n-1,a,1,1\n-1,b,1,-1\n",
                "Log 1\nlabel,p0,p1,p2\na,1,-1,1\nLog 2\n\uFEFFKind,P0,P1,P2\nb,-1,-1,1\n",
                "id,label,r1c0,r0c10,r0c2\n1,a,1,-1,1\n2,b,1,-1,-1\n",
                "label,p0,p1,p2,Remarks\na,1,-1,1,checked\nb,-1,-1,1\nTotal,0,-2,2\n",
                "c,a,b,label\n1,1,-1,a\n1,-1,-1,b\n",
                "# label p0 p1 p2\na 1 -1 1\nb  -1 -1  1\n",
                "\"label\",\"p0\",\"p1\",\"p2\",\n\" a \",TRUE,FALSE,TRUE,\nb,FALSE,FALSE,TRUE,\n"
            })
    void aFileAsPeopleSaveItGivesTheCleanRows(String text) throws IOException {
        assertThat(read(text).samples()).isEqualTo(CLEAN);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "label,a,b,c/x,1,2,1 | line 2, column \"b\"",
                "1,1,1/1,1 | line 2: has 2 values",
                "7,1,1,1 | name it \"label\"",
                "1,0,-1 | mixes 0 with -1",
                "label,a,b,c/x,1,,1 | missing",
                "label,a,b,c | holds no patterns",
                "label,a,b,c/\"x,1,1,1/y,1,1,1 | quote"
            })
    void aMistakeIsNamedWithItsPlace(String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace('/', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("rows.csv", message);
    }

    @Test
    void aLabelThatNumpySpeltOutIsItsNumberAndOthersStayAsTyped() throws IOException {
        assertThat(read("# label,p0,p1,p2\n2.000000000000000000e+00,1,1,1\n1E3,1,1,1\n007,1,1,1\n1.0,1,1,1\n")
                        .classes())
                .containsExactly("007", "1.0", "1E3", "2");
    }

    @ParameterizedTest
    @CsvSource({"1,1", "-1,1", "'1,0',2", "'0\n',1"})
    void aFileOfAnyLengthReads(String text, int inputs) throws IOException {
        assertThat(PatternFiles.read(Files.writeString(folder.resolve("short.csv"), text))
                        .inputs())
                .isEqualTo(inputs);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "café\n3\n",
                "# y\r\ncafe\u0301\r\n3.000e+00",
                ",0\n0,café\n1,3\n",
                "Run 1\nn;Class\n1;café\n2;3\n"
            })
    void labelsKeptApartMayBeWords(String text) throws IOException {
        assertThat(LabelFiles.read(Files.writeString(folder.resolve("labels.csv"), text)))
                .containsExactly("café", "3");
    }

    @Test
    void anIdThatRepeatsIsTheSpecimen() throws IOException {
        assertThat(read("Sample ID,label,a,b,c\ns1,x,1,1,1\ns2,y,1,0,1\ns1,x,1,1,0\n")
                        .samples())
                .extracting(Sample::group)
                .containsExactly("s1", "s2", "s1");
    }

    @Test
    void aRowPastTheLimitIsRefused() {
        assertThatThrownBy(() -> read("1,".repeat(3_000_000)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("limit");
    }

    @Test
    void anyLabelSurvivesARoundTripAndNoneIsLeftAFormula() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        String alphabet = "a1;,\"'=+-@ é#";
        for (int round = 0; round < 100; round++) {
            List<Sample> rows = Stream.generate(() -> new Sample(
                            Pattern.random(3, random),
                            random.ints(4, 0, alphabet.length())
                                            .mapToObj(i -> alphabet.substring(i, i + 1))
                                            .collect(joining())
                                            .strip()
                                    + "x",
                            null))
                    .limit(5)
                    .toList();
            PatternFiles.write(folder.resolve("rows.csv"), new Dataset(rows));
            assertThat(PatternFiles.read(folder.resolve("rows.csv")).samples()).isEqualTo(rows);
            assertThat(Files.readAllLines(folder.resolve("rows.csv"))).noneMatch(line -> line.matches("\"?[=+@-].*"));
        }
    }

    @Test
    void randomDamageGivesRowsOrARefusalAndNothingElse() throws IOException {
        SplittableRandom random = new SplittableRandom(2);
        int refusals = 0;
        for (int round = 0; round < 500; round++) {
            StringBuilder text = new StringBuilder("label,p0,p1,p2\na,1,-1,1\nb,-1,-1,1\n");
            random.ints(3, 0, text.length())
                    .forEach(at -> text.setCharAt(at, ",;\"\n\t 1-e.#\0".charAt(random.nextInt(12))));
            try {
                assertThat(read(text.toString()).inputs()).isEqualTo(3);
            } catch (InputException refused) {
                refusals++;
            }
        }
        assertThat(refusals).isBetween(1, 499);
    }

    @Test
    void idxPicturesAreScaledAndFindTheirLabels() throws IOException {
        ByteBuffer images =
                ByteBuffer.allocate(16 + 32).putInt(0x803).putInt(2).putInt(4).putInt(4);
        IntStream.range(0, 32)
                .forEach(pixel -> images.put((byte) ((pixel < 16 ? pixel % 4 < 2 : pixel >= 24) ? 200 : 10)));
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("t-images-idx3-ubyte.gz")))) {
            out.write(images.array());
        }
        Files.write(folder.resolve("t-labels-idx1-ubyte"), new byte[] {0, 0, 8, 1, 0, 0, 0, 2, 7, 3});
        assertThat(PatternFiles.read(folder.resolve("t-images-idx3-ubyte.gz"), 4, null)
                        .samples())
                .containsExactly(
                        new Sample(Pattern.of(1, -1, 1, -1), "7", null),
                        new Sample(Pattern.of(-1, -1, 1, 1), "3", null));
    }
}
