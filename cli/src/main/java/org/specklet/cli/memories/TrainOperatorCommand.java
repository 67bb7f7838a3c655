package org.specklet.cli.memories;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.specklet.cli.common.ConsoleProgress;
import org.specklet.cli.common.OpticsOptions;
import org.specklet.cli.common.OpticsSource;
import org.specklet.cli.common.OutputKind;
import org.specklet.cli.common.Summary;
import org.specklet.core.InputException;
import org.specklet.core.Progress;
import org.specklet.core.medium.Medium;
import org.specklet.formats.Matrices;
import org.specklet.formats.PatternFiles;
import org.specklet.trainer.memories.Memory;
import org.specklet.trainer.memories.ModeSelection;
import org.specklet.trainer.memories.OperatorStorage;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Stochastic Hebb's Storage. */
@Command(
        name = "operator",
        description = "Weighs modes so that their sum emulates a symmetric matrix (SHS).",
        footer = {
            "%nExample:",
            "  specklet train operator --medium medium.npy --target target.npy --modes 300 --out weights.csv"
        })
public final class TrainOperatorCommand implements Runnable {
    private static final double ASYMMETRY = 1e-4;

    enum Selection {
        GREEDY,
        RANDOM
    }

    @Mixin
    private OpticsOptions source;

    @Option(names = "--target", paramLabel = "FILE", description = "The N×N matrix: .npy, .mat or CSV.")
    private @Nullable String targetFile;

    @Option(
            names = "--hebb",
            paramLabel = "FILE",
            description = "Patterns, whose Hebbian matrix is the target instead.")
    private @Nullable Path hebbFile;

    @Option(names = "--modes", required = true, paramLabel = "K", description = "How many modes to use.")
    private int count;

    @Option(
            names = "--selection",
            paramLabel = "greedy|random",
            description = "Picked from the whole medium (the default), or by chance as in the paper.")
    private Selection selection = Selection.GREEDY;

    @Option(names = "--seed", paramLabel = "N", description = "Fixes a random selection.")
    private long seed = 1;

    @Option(names = "--signed", description = "Allow negative weights.")
    private boolean signed;

    @Option(names = "--diagonal", description = "Fit the diagonal too. For ±1 inputs it only adds a constant.")
    private boolean diagonal;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The weights, as CSV.")
    private Path out;

    @Mixin
    private Summary summary;

    @Override
    public void run() {
        if ((targetFile == null) == (hebbFile == null)) {
            throw new InputException("Give either --target or --hebb.");
        }
        OutputKind.WEIGHTS.requireWritable(out);
        Progress progress = new ConsoleProgress();
        try (OpticsSource opened = source.open()) {
            int inputs = opened.spec().inputs();
            double[] target = hebbFile != null
                    ? OperatorStorage.hebb(
                            PatternFiles.read(hebbFile, inputs, null).patterns())
                    : symmetric(requireNonNull(targetFile), inputs);
            ModeSelection.requireCount(count, opened.spec().modes());
            Medium medium = opened.medium(progress);
            OperatorStorage storage = new OperatorStorage(medium, target, signed, diagonal);
            OperatorStorage.Stored stored = selection == Selection.GREEDY && count < medium.modes()
                    ? storage.greedily(count, progress)
                    : storage.onModes(ModeSelection.atRandom(medium.modes(), count, seed));
            WeightsFile.write(out, List.of(stored.memory()));
            Map<String, Object> figures = new LinkedHashMap<>();
            figures.put("modes", stored.memory().modes().length);
            figures.put("explained_share", stored.share());
            figures.put("unrounded_share", stored.unroundedShare());
            figures.put(
                    "storage_error",
                    (double) stored.memory().wrongPixels(medium, Memory.storedIn(target, inputs)) / inputs);
            summary.print(figures);
        }
    }

    private static double[] symmetric(String file, int inputs) {
        double[][] matrix = Matrices.read(file);
        if (matrix.length != inputs || matrix[0].length != inputs) {
            throw new InputException(file + ": is " + matrix.length + "×" + matrix[0].length + ". Give a " + inputs
                    + "×" + inputs + " matrix, to suit the medium.");
        }
        double[] flat = Arrays.stream(matrix).flatMapToDouble(Arrays::stream).toArray();
        double largest = Arrays.stream(flat).map(Math::abs).max().orElseThrow();
        for (int i = 0; i < flat.length; i++) {
            if (Math.abs(flat[i] - matrix[i % inputs][i / inputs]) > ASYMMETRY * largest) {
                throw new InputException(file + ": is not symmetric at row " + i / inputs + ", column " + i % inputs
                        + ", counting from 0. Light gives only symmetric operators: use (T + Tᵀ) / 2.");
            }
        }
        return flat;
    }
}
