package org.specklet.endtoend.classifier;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Figures;

/** Needs Debian's dataset-fashion-mnist. */
@Tag("figures")
class FashionTest extends CliTestBase {
    private static final Path IDX = Path.of("/usr/share/datasets/fashion-mnist");
    private static final Path TEST_ROWS = IDX.resolve("t10k-images-idx3-ubyte.gz");
    private static final List<String> GRID = Cli.set("modulator.inputs=256");

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void sixtyThousandRowsMakeASmallModelThatBeatsADigitalNearestNeighbour() throws IOException {
        cli.trainClassifier(
                        PHOTODIODES, IDX.resolve("train-images-idx3-ubyte.gz"), file("m.model"), GRID, "--no-report")
                .succeeded();
        Map<String, Object> scored = cli.evaluate(PHOTODIODES, file("m.model"), TEST_ROWS, GRID);
        Figures.report("Fashion-MNIST, digital nearest neighbour", Cli.number(scored, "baseline"));
        Figures.report("Fashion-MNIST, mean exposures", Cli.number(scored, "exposures"));
        Figures.report(
                "Fashion-MNIST, all 16 exposures",
                cli.accuracy(
                        PHOTODIODES, file("m.model"), TEST_ROWS, GRID, Cli.set("classifier.stop_when_sure=false")));
        assertThat(Figures.report("Fashion-MNIST, MB", Files.size(file("m.model")) / 1e6))
                .isLessThan(4);
        assertThat(Figures.report("Fashion-MNIST", Cli.number(scored, "accuracy")))
                .isGreaterThanOrEqualTo(0.84);
    }
}
