package org.specklet.endtoend.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.atIndex;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.core.recording.LabelledCycles;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.formats.Npy;

/** Tables of readings and of weights, from a user's file to a result. */
class TablesTest extends CliTestBase {
    private static final Path OBJECTS = Cli.example("objects");

    /** Three classes that differ in which of twelve exposures are bright. */
    private Path readings(String name, Comparator<String> order, double scale) {
        SplittableRandom random = new SplittableRandom(name.hashCode());
        List<String> columns = IntStream.range(0, 96)
                .mapToObj(i -> "e" + i / 8 + "_d" + i % 8)
                .sorted(order)
                .toList();
        StringBuilder text = new StringBuilder("label," + String.join(",", columns) + "\n");
        for (int row = 0; row < 90; row++) {
            text.append("xyz".charAt(row % 3));
            for (String column : columns) {
                double clean = new SplittableRandom(column.hashCode() * 3L + row % 3).nextDouble(0.1, 0.5);
                text.append(',').append((float) (scale * (clean + random.nextDouble(0.02))));
            }
            text.append('\n');
        }
        return cli.write(name + ".csv", text.toString());
    }

    private Cli.Outcome convert(Path table, Object... more) {
        return cli.run("convert", table, table + ".rec", List.of(more));
    }

    private Cli.Outcome train(Object recording) {
        return cli.run("train", "classifier", "--recording", recording, "--out", file("m.model"), "--no-report")
                .succeeded();
    }

    private Cli.Outcome evaluate(Object recording) {
        return cli.run("evaluate", "--model", file("m.model"), "--recording", recording, "--json", "--no-report");
    }

    @Test
    void aTableTrainsAndEvaluatesWithNoBenchAndIsCalledImported() {
        Path sorted = readings("sorted", Comparator.naturalOrder(), 3.3);
        Path reversed = readings("reversed", Comparator.reverseOrder(), 3.3);
        assertThat(convert(sorted).refusal()).contains("--full-scale", "\"e0_d0\" to \"e11_d7\" as 96 readings");
        convert(sorted, "--full-scale", 3.3).succeeded();
        convert(reversed, "--full-scale", 3.3).succeeded();

        assertThat(train(sorted + ".rec").err()).contains("imported").doesNotContain("simulated");

        Map<String, Object> score =
                evaluate(reversed + ".rec").succeeded().json().get(0);
        assertThat(Cli.number(score, "accuracy")).isGreaterThan(0.9);
        assertThat(score).containsEntry("origin", "from imported readings");
        assertThat(cli.run("run", "--config", OBJECTS, "--model", file("m.model"), "--count", 1)
                        .refusal())
                .contains("a table with no bench");
        convert(cli.write("other.csv", "label,red,blue\nx,0.1,0.2\n")).succeeded();
        assertThat(evaluate(file("other.csv.rec")).refusal()).contains("\"red\", \"blue\"");
    }

    @Test
    void aBenchWithOtherDetectorsIsRefused() {
        Path table = readings("t", Comparator.naturalOrder(), 1);

        assertThat(convert(table, "--config", OBJECTS, Cli.set("detector.adc.0.channels=[0,1,2,3]"))
                        .refusal())
                .contains("name 8 detectors");
    }

    @Test
    void aRecordingComesBackFromItsTableWholeAndWithItsEdits() throws IOException {
        Path recording = file("belt.rec");
        cli.run("record", "--config", OBJECTS, "--inputs", Digits.test(), "--out", recording)
                .succeeded();
        cli.run("convert", recording, file("belt.csv")).succeeded();

        cli.run("convert", file("belt.csv"), file("same.rec"), "--config", OBJECTS)
                .succeeded();
        assertThat(file("same.rec")).hasSameBinaryContentAs(recording);

        List<String> lines =
                new ArrayList<>(Files.readAllLines(file("belt.csv")).subList(0, 4));
        lines.set(2, lines.get(2).replaceFirst("Z,\\d,", "Z,dented,"));
        convert(Files.write(file("edited.csv"), lines), "--from", recording).succeeded();
        assertThat(LabelledCycles.load(file("edited.csv.rec")).labels())
                .hasSize(3)
                .contains("dented", atIndex(1));

        lines.set(3, lines.get(3).replaceFirst("[^,]*$", "0.999"));
        assertThat(convert(Files.write(file("changed.csv"), lines), "--from", recording)
                        .refusal())
                .contains("line 4");
    }

    @Test
    void aModelThatCannotBeWatchedIsRefusedUntilTheBenchIsProbed() throws IOException {
        cli.run("record", "--config", OBJECTS, "--inputs", Digits.test(), "--out", file("belt.rec"))
                .succeeded();
        cli.run("convert", file("belt.rec"), file("belt.csv")).succeeded();
        List<String> lines = Files.readAllLines(file("belt.csv"));
        Path logged = Files.write(
                file("logged.csv"),
                lines.stream()
                        .map(line -> line.replaceFirst("(,(p\\d+|-?1)){81}", "").replaceFirst("^[^,]*,", ""))
                        .toList());
        convert(logged, "--config", OBJECTS).succeeded();
        train(logged + ".rec");

        assertThat(cli.run("run", "--config", OBJECTS, "--model", file("m.model"), "--inputs", Digits.test())
                        .refusal())
                .contains("cannot be watched for drift");

        cli.run("convert", logged, file("probed.rec"), "--config", OBJECTS, "--probe-bench")
                .succeeded();
        train(file("probed.rec"));
        assertThat(Digits.accuracy(results(OBJECTS, file("m.model"), Digits.test()), Digits.TEST))
                .isGreaterThan(0.7);
        assertThat(results(OBJECTS, file("m.model"), Digits.test(), Cli.set("simulator.seed=99")))
                .hasSize(100)
                .allSatisfy(result -> assertThat(result).containsEntry("reason", "drift"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.5,0,1,0.25,1", "0.5/0/1/0.25/1", "weights/0.5/0/1/0.25/1", "0,0.5/1,0/2,1/3,0.25/4,1"})
    void weightsReadEitherWayUp(String lines) {
        SplittableRandom random = new SplittableRandom(1);
        Npy.writeComplex(file("v.npy"), new int[] {5, 9}, i -> random.nextGaussian(), i -> random.nextGaussian());
        Path named = cli.write("named.csv", "memory,mode,weight\n0,0,0.5\n0,2,1\n0,3,0.25\n0,4,1\n");
        Path plain = cli.write("plain.csv", lines.replace('/', '\n'));

        assertThat(cli.run("recall", "--medium", file("v.npy"), "--weights", plain)
                        .succeeded()
                        .out())
                .isEqualTo(cli.run("recall", "--medium", file("v.npy"), "--weights", named)
                        .succeeded()
                        .out());
    }
}
