package org.specklet.endtoend.calibrate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.specklet.core.medium.Medium;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Figures;
import org.specklet.formats.MediumFiles;
import org.specklet.formats.Npy;
import org.specklet.simulator.Speckle;
import org.specklet.trainer.math.Vectors;

class CalibrateTest extends CliTestBase {
    /** For each mode, the correlation of its couplings with the simulator's own. */
    static double[] correlations(Medium measured, Medium truth) {
        return IntStream.range(0, measured.modes())
                .parallel()
                .mapToDouble(mode -> {
                    double[] a = Vectors.widen(measured.couplings(mode));
                    double[] b = Vectors.widen(truth.couplings(mode));
                    return Vectors.dot(a, b) / Vectors.normalise(a) / Vectors.normalise(b);
                })
                .toArray();
    }

    @ParameterizedTest
    @CsvSource({
        "fast, phase, 1, 0.999",
        "fast, on-off, 1, 0.99",
        "fast, phase, 4, 0.99",
        "ccmm, ternary, 1, 0.99",
        "ccmm, on-off, 4, 0.95"
    })
    void theMediumIsFoundAtAnyRank(String method, String levels, int grains, double least) {
        String log = cli.run(
                        "calibrate",
                        "--config",
                        PHOTODIODES,
                        Cli.set("modulator.levels=" + levels, "simulator.grains=" + grains),
                        "--method",
                        method,
                        "--out",
                        file("medium.npy"))
                .succeeded()
                .err();
        assertThat(log).contains("unused frames");
        assertThat(Npy.read(file("medium.npy")).shape())
                .isEqualTo(grains == 1 ? new int[] {8, 81} : new int[] {8, 81, 81});
        assertThat(Arrays.stream(correlations(
                                MediumFiles.read(file("medium.npy").toString()),
                                Speckle.gaussian(1, 81, 8, grains, 0.7)))
                        .min()
                        .orElseThrow())
                .as(log)
                .isGreaterThan(least);
        assertThat(folder).isDirectoryNotContaining("glob:**/.*");
    }

    @Test
    void ccmmNeedsAModulatorThatCanTurnInputsOff() {
        assertThat(cli.run("calibrate", "--config", PHOTODIODES, "--method", "ccmm", "--out", file("medium.npy"))
                        .refusal())
                .contains("ternary");
    }

    @Test
    void aCalibrationThatPredictsNothingIsNotWritten() {
        Cli.Outcome outcome = cli.run(
                "calibrate",
                "--config",
                Cli.example("receptron"),
                Cli.set("simulator.drift_minutes=0.01"),
                "--out",
                file("medium.npy"));
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(file("medium.npy")).doesNotExist();
    }

    @Test
    void aJobThatCannotFitInMemorySaysSoFirst() throws Exception {
        Process process = cli.process(
                        List.of("-Xmx128m"),
                        "calibrate",
                        "--config",
                        Cli.example("camera"),
                        "--out",
                        file("medium.npy"))
                .redirectErrorStream(true)
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .contains("Calibrating 65536 modes needs", "-Xmx")
                .doesNotContain("Showing");
        assertThat(process.waitFor()).isEqualTo(1);
    }

    @Test
    @Tag("figures")
    void twoHundredAndFiftySixInputsTakeFewFrames() {
        String log = cli.run(
                        "calibrate",
                        "--config",
                        Cli.example("camera"),
                        Cli.set("modulator.inputs=256"),
                        "--out",
                        file("medium.npy"))
                .succeeded()
                .err();
        double share = Arrays.stream(correlations(
                                MediumFiles.read(file("medium.npy").toString()),
                                Speckle.gaussian(1, 256, 65_536, 1, 0.7)))
                        .filter(value -> value > 0.99)
                        .count()
                / 65_536.0;
        Figures.report("N = 256: share of modes above 0.99 correlation", share);
        assertThat(log).contains("from 1408 frames");
        assertThat(share).isGreaterThanOrEqualTo(0.99);
    }

    @Test
    @Tag("figures")
    void ccmmStreamsAWholeCamera() {
        cli.run("calibrate", "--config", Cli.example("camera"), "--method", "ccmm", "--out", file("medium.npy"))
                .succeeded();
        double[] sorted = Arrays.stream(correlations(
                        MediumFiles.read(file("medium.npy").toString()), Speckle.gaussian(1, 81, 65_536, 1, 0.7)))
                .sorted()
                .toArray();
        assertThat(Figures.report("CCMM of 65,536 pixels: median correlation", sorted[sorted.length / 2]))
                .isGreaterThan(0.95);
    }
}
