package org.specklet.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.specklet.core.pattern.Dataset;
import org.specklet.formats.PatternFiles;
import org.specklet.simulator.digits.TiltedDigits;
import org.specklet.station.demo.ScratchFolder;

/** The program's own digits, and a model that is trained on them once for all tests. */
public final class Digits {
    public static final Dataset TEST = TiltedDigits.generate(100, 2);
    /** Enough for a model that is mostly right, in a moment. */
    public static final List<Object> QUICK = List.of("--starts", 1, "--steps", 30, "--no-report");

    private static final Path FOLDER = new ScratchFolder().path();

    private Digits() {}

    public static Path train() {
        return csv("train.csv", () -> TiltedDigits.generate(1500, 1));
    }

    public static Path test() {
        return csv("test.csv", () -> TEST);
    }

    private static synchronized Path csv(String name, Supplier<Dataset> rows) {
        Path file = FOLDER.resolve(name);
        if (!Files.exists(file)) {
            PatternFiles.write(file, rows.get());
        }
        return file;
    }

    /** For examples/photodiodes.toml, at 8 exposures. */
    public static synchronized Path model() {
        Path file = FOLDER.resolve("digits.model");
        if (!Files.exists(file)) {
            new Cli(FOLDER)
                    .trainClassifier(Cli.example("photodiodes"), train(), file, "--exposures", 8, QUICK)
                    .succeeded();
        }
        return file;
    }

    /** The share of results that name their row's label. */
    public static double accuracy(List<Map<String, Object>> results, Dataset rows) {
        assertThat(results).hasSize(rows.size());
        return IntStream.range(0, rows.size())
                        .filter(row -> rows.samples()
                                .get(row)
                                .label()
                                .equals(results.get(row).get("label")))
                        .count()
                / (double) rows.size();
    }
}
