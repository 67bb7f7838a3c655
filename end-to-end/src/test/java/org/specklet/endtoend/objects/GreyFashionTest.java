package org.specklet.endtoend.objects;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.PictureSource;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Figures;
import org.specklet.formats.PictureFiles;

/** Grey Fashion-MNIST pictures as objects, on phase cells. Needs Debian's dataset-fashion-mnist. */
@Tag("figures")
@Timeout(value = 1, unit = TimeUnit.HOURS)
class GreyFashionTest extends CliTestBase {
    private static final Path OBJECTS = Cli.example("objects");
    private static final Path IDX = Path.of("/usr/share/datasets/fashion-mnist");
    private static final Path TRAIN = IDX.resolve("train-images-idx3-ubyte.gz");
    private static final Path TEST = IDX.resolve("t10k-images-idx3-ubyte.gz");

    private double accuracy(String name, Object... settings) {
        Figures.report(
                name + ", validation", Model.load(file("a.model")).validation().accuracy());
        List<Map<String, Object>> results =
                results(OBJECTS, file("a.model"), TEST, List.of(settings), Cli.set("audit.max_mb=0"));
        try (PictureSource source = PictureFiles.open(TEST, null)) {
            return Figures.report(
                    name,
                    Parts.accuracy(
                            results,
                            Stream.generate(source::next).limit(source.count()).toList()));
        }
    }

    @Test
    void recordedSpecimensMoveToAnotherMedium() {
        List<String> grid = Cli.set("modulator.inputs=196");
        cli.run("record", "--config", OBJECTS, grid, "--inputs", TRAIN, "--count", 4000, "--out", file("a.rec"))
                .succeeded();
        cli.run("train", "classifier", "--recording", file("a.rec"), "--out", file("a.model"), "--no-report")
                .succeeded();

        assertThat(accuracy("Grey Fashion-MNIST, 4,000 recorded, another medium", grid, Cli.set("simulator.seed=2")))
                .isGreaterThanOrEqualTo(0.80);
    }

    @Test
    void aUsersOwnPictures() {
        List<String> grid = Cli.set("modulator.inputs=784");
        cli.trainClassifier(OBJECTS, TRAIN, file("a.model"), grid, "--no-report")
                .succeeded();

        assertThat(accuracy("Grey Fashion-MNIST, 60,000 known", grid)).isGreaterThanOrEqualTo(0.879);
    }
}
