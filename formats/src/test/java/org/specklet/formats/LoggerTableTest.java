package org.specklet.formats;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoggerTableTest {
    @TempDir
    Path folder;

    /** Twelve rows. In {@code row}, N is the row's number, T a time, S its specimen, R a scan of it and X noise. */
    private Path table(String header, String row) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        return Files.writeString(
                folder.resolve("t.csv"),
                IntStream.range(0, 12)
                        .mapToObj(n -> row.replace("N", "" + (n + 1))
                                .replace("T", "" + (1000 + 250 * n + random.nextInt(9)))
                                .replace("S", "" + n / 4)
                                .replace("R", "" + (1 + n % 4))
                                .replace("X", "" + random.nextInt(20, 30)))
                        .collect(joining("\n", header + "\n", "\n")));
    }

    private static List<String> cycles(LoggerTable table) {
        List<String> cycles = new ArrayList<>();
        table.forEach(
                value -> value,
                (pattern, label, group, readings) -> cycles.add(label + " " + group + " " + Arrays.toString(readings)));
        return cycles;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "label,e10_d0,e2_d1,e2_d0,e10_d1 | a,30,20,10,40",
                "label,d0_e0,d0_e1,d1_e0,d1_e1 | a,10,30,20,40",
                "1000.5,400.25,400.5,90,label | 40,20,30,10,a",
                "label,ch0,ch1,ch0,ch1 | a,10,20,30,40",
                "label,ch0,ch1,ch0.1,ch1.1 | a,10,20,30,40",
                "Reading,label,ch0,ch1,ch2,ch3 | N,a,10,20,30,40",
                "Scan,uptime,label,red,green,blue,clear | R,T,a,10,20,30,40",
                "Column1,label,Column3,Column4,Column5,Column6 | N,a,10,20,30,40",
                "label,Colour,gain,ID,Time (ms),ch0,ch1,ch2,ch3 | a,white,16,N,X,10,20,30,40",
                "label,ID,ch0,ch1,ch2,ch3,note | a,7,10,20,30,40,"
            })
    void onlyReadingsAreReadingsAndTheyGoByAllTheirNumbers(String header, String row) throws IOException {
        assertThat(cycles(new LoggerTable(table(header, row), List.of(), 0)))
                .hasSize(12)
                .containsOnly("a null [10.0, 20.0, 30.0, 40.0]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ID", "Sample no.", "PatientID", "leaf id", "Serial number"})
    void anIdThatRepeatsIsTheSpecimen(String name) throws IOException {
        assertThat(cycles(new LoggerTable(
                        table("label,class_id,scan_id," + name + ",r0,r1", "a,R,N,S,5,6"), List.of(), 0)))
                .startsWith("a 0 [5.0, 6.0]")
                .endsWith("a 2 [5.0, 6.0]");
    }

    @Test
    void aHeaderOfAJoinedLogIsNoCycle() throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), "label,400,450\nred,5,6\ncolour,400,450\nblue,7,8\n");
        assertThat(cycles(new LoggerTable(file, List.of(), 0)))
                .containsExactly("red null [5.0, 6.0]", "blue null [7.0, 8.0]");

        Files.writeString(file, "label,400,450,500\nred,5,6,7\nlabel,450,400,500\nblue,7,8,9\n");
        assertThatThrownBy(() -> new LoggerTable(file, List.of(), 0))
                .hasMessageContainingAll("line 3", "another order");
    }

    @Test
    void aColumnThatMayBeAReadingIsSettledByTheBenchOrTheUser() throws IOException {
        Path file = table("label,F1,F2,F3,NIR", "a,5,6,7,X");

        assertThatThrownBy(() -> new LoggerTable(file, List.of(), 0))
                .hasMessageContainingAll("\"NIR\"", "--readings 'f*'");
        assertThat(new LoggerTable(file, List.of(), 4).readings()).isEqualTo(4);
        assertThat(new LoggerTable(file, List.of("f*"), 0).readings()).isEqualTo(3);
        assertThat(new LoggerTable(file, List.of("F*", "NIR"), 0).readings()).isEqualTo(4);
    }

    @Test
    void whatMayBeAThousandsSeparatorIsRefused() {
        assertThatThrownBy(() -> new LoggerTable(table("label;ch0;ch1", "a;7X;9.7X"), List.of(), 0))
                .hasMessageContaining("thousands separator");
    }

    @Test
    void aReadingThatIsNoNumberIsNamedAndNeverDropsItsColumn() throws IOException {
        LoggerTable table = new LoggerTable(table("label,ch0,ch1,ch2", "a,ovf,6,7"), List.of(), 0);

        assertThatThrownBy(() -> cycles(table)).hasMessageContainingAll("line 2", "ch0", "ovf");
    }
}
