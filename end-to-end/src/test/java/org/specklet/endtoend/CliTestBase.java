package org.specklet.endtoend;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;
import org.specklet.formats.PatternFiles;

/** Gives each test a folder, and the program with its state there. */
public abstract class CliTestBase {
    protected static final Path PHOTODIODES = Cli.example("photodiodes");

    @TempDir
    protected Path folder;

    protected Cli cli;

    @BeforeEach
    void makeCli() {
        cli = new Cli(folder);
    }

    protected Path file(String name) {
        return folder.resolve(name);
    }

    /** Trains a quick classifier on the program's own digits. */
    protected Path trainDigits(Path config, int exposures, Object... more) {
        cli.trainClassifier(
                        config,
                        Digits.train(),
                        file("digits.model"),
                        "--exposures",
                        exposures,
                        Digits.QUICK,
                        List.of(more))
                .succeeded();
        return file("digits.model");
    }

    /** The printed results of a run. */
    protected List<Map<String, Object>> results(Path config, Path model, Path inputs, Object... more) {
        return cli.run("run", "--config", config, "--model", model, "--inputs", inputs, "--print", List.of(more))
                .succeeded()
                .json();
    }

    protected Path csv(String name, Dataset rows) {
        PatternFiles.write(file(name), rows);
        return file(name);
    }

    protected static Dataset randomPatterns(int rows, int inputs, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return new Dataset(IntStream.range(0, rows)
                .mapToObj(row -> new Sample(Pattern.random(inputs, random), "r" + row, null))
                .toList());
    }

    /** Every row of a truth table, labelled by its bit. */
    protected static Dataset truthRows(String bits) {
        int inputs = Integer.numberOfTrailingZeros(bits.length());
        return new Dataset(IntStream.range(0, bits.length())
                .mapToObj(row -> new Sample(
                        Pattern.generate(inputs, input -> 2 * (row >> (inputs - 1 - input) & 1) - 1),
                        bits.substring(row, row + 1),
                        null))
                .toList());
    }
}
