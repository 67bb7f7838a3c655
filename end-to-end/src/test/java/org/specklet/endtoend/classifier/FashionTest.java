package org.specklet.endtoend.classifier;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Figures;

/** Needs Debian's dataset-fashion-mnist. */
@Tag("figures")
class FashionTest extends CliTestBase {
    private static final Path IDX = Path.of("/usr/share/datasets/fashion-mnist");

    @ParameterizedTest
    @ValueSource(ints = {8, 16, 32})
    void clothesAreClassifiedNearlyAsWellAsWithNoOptics(int exposures) {
        List<String> grid = Cli.set("modulator.inputs=256");
        cli.trainClassifier(
                        PHOTODIODES,
                        IDX.resolve("train-images-idx3-ubyte.gz"),
                        file("m.model"),
                        grid,
                        "--exposures",
                        exposures,
                        "--no-report")
                .succeeded();
        Map<String, Object> scored =
                cli.evaluate(PHOTODIODES, file("m.model"), IDX.resolve("t10k-images-idx3-ubyte.gz"), grid);
        double digital = Figures.report("Fashion-MNIST, digital nearest neighbour", Cli.number(scored, "baseline"));
        assertThat(Figures.report("Fashion-MNIST, " + exposures + " exposures", Cli.number(scored, "accuracy")))
                .isGreaterThan(digital - 0.08);
    }
}
