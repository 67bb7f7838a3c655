package org.specklet.endtoend.memories;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.LabelledCycles;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.formats.Npy;

class ImportTest extends CliTestBase {
    private Path camera;

    @BeforeEach
    void makeCamera() {
        camera = cli.edited("camera", "256", "16");
    }

    private String idOf(Object... args) {
        cli.run("import", "--offline", "--config", camera, "--out", file("m.model"), List.of(args))
                .succeeded();
        return Model.load(file("m.model")).id();
    }

    @Test
    void everyWayOfWritingTheSameWeightsGivesTheSameModel() {
        String clean =
                idOf("--weights", cli.write("a.csv", "memory,mode,weight\n0,3,0.5\n0,18,-2\n1,255,1e-3\n1,0,7\n"));
        assertThat(idOf(
                        "--weights",
                        cli.write(
                                "b.csv",
                                "\uFEFFMy weights\n\nMemory;Row;Column;Lambda;Label\n1;1;4;0,5;0\n1;2;3;-2;0\n2;16;16;1,0E-03;1\n2;1;1;7;1\n"),
                        "--one-based"))
                .isEqualTo(clean);
        double[] table = {0, 3, 0.5, 0, 18, -2, 1, 255, 1e-3, 1, 0, 7};
        Npy.writeFloats(file("c.npy"), new int[] {4, 3}, index -> table[index]);
        assertThat(idOf("--weights", file("c.npy"))).isEqualTo(clean);
        assertThat(idOf(
                        "--weights",
                        cli.write("d.csv", "0.5,-2\n0.001,7\n"),
                        "--mode-list",
                        cli.write("e.csv", "3,18\n255,0\n")))
                .isEqualTo(clean);
    }

    @Test
    void thresholdsApplyAsTheyWereWrittenInTheLabsOwnUnit() {
        idOf(
                "--weights",
                cli.write("w.csv", "memory,mode,weight,label\n0,3,2,low\n0,18,-1,low\n1,7,1,window\n"),
                "--thresholds",
                cli.write("t.csv", "memory,lower,upper,inverted\n0,10,,1\n1,5,30,0\n"),
                "--full-scale",
                255,
                "--rule",
                "bits");
        List<Map<String, Object>> results =
                results(camera, file("m.model"), csv("p.csv", randomPatterns(40, 81, 1)), "--record", file("r.rec"));
        List<String> expected = LabelledCycles.load(file("r.rec")).cycles().stream()
                .map(Cycle::readings)
                .map(read -> (255 * (2 * read[0] - read[2]) > 10 ? "0" : "1")
                        + (255 * read[1] > 5 && 255 * read[1] <= 30 ? "1" : "0"))
                .toList();
        assertThat(results)
                .extracting(result -> result.get("label"))
                .isEqualTo(expected)
                .contains("00", "01", "10", "11");
    }

    @Test
    void driftBeforeTheFirstRunIsSeenAndOnlyKnownPatternsHealIt() {
        List<String> drifted = Cli.set("simulator.decorrelation=0.5");
        Dataset patterns = randomPatterns(2, 81, 1);
        Path rows = csv("p.csv", patterns);
        List<Object> command = List.of(
                "import",
                "--config",
                camera,
                "--out",
                file("m.model"),
                "--weights",
                cli.write(
                        "a.csv",
                        "memory,mode,weight,label\n"
                                + IntStream.range(0, 40)
                                        .mapToObj(mode -> mode % 2 + "," + mode + ",2.5,r" + mode % 2 + "\n")
                                        .collect(joining())));
        assertThat(cli.run(command).succeeded().err()).contains("cannot heal");
        Map<String, Object> withheld =
                results(camera, file("m.model"), rows, drifted).get(0);
        assertThat(withheld).containsEntry("reason", "drift");
        assertThat((String) withheld.get("detail")).contains("import them");
        cli.run(command, "--data", rows).succeeded();
        assertThat(Digits.accuracy(results(camera, file("m.model"), rows, drifted), patterns))
                .isEqualTo(1);
    }

    @Test
    void mistakesNameTheirLineAndCure() {
        assertThat(refusalOf("memory,mode,weight\n0,1,1\n1,256,1\n")).contains("a.csv, line 3", "--one-based");
        assertThat(refusalOf("memory,mode,weight\n0,1,NaN\n")).contains("line 2", "finite");
        assertThat(file("m.model")).doesNotExist();
    }

    private String refusalOf(String weights) {
        return cli.run("import", "--config", camera, "--out", file("m.model"), "--weights", cli.write("a.csv", weights))
                .refusal();
    }
}
