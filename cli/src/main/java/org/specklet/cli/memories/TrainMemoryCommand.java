package org.specklet.cli.memories;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.ValueType;
import org.specklet.cli.common.ConsoleProgress;
import org.specklet.cli.common.DataOptions;
import org.specklet.cli.common.OpticsOptions;
import org.specklet.cli.common.OpticsSource;
import org.specklet.cli.common.OutputKind;
import org.specklet.cli.common.Summary;
import org.specklet.core.Progress;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.medium.Medium;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.trainer.calibration.Calibrator;
import org.specklet.trainer.memories.Annealing;
import org.specklet.trainer.memories.LambdaSearch;
import org.specklet.trainer.memories.Memory;
import org.specklet.trainer.memories.ModeSelection;
import org.specklet.trainer.memories.MonteCarlo;
import org.specklet.trainer.memories.Readout;
import org.specklet.trainer.memories.Recognition;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Stochastic Emergent Storage. */
@Command(
        name = "memory",
        description = "Stores each pattern in a few modes with 4-bit weights (SES).",
        footer = {
            "%nExample:",
            "  specklet train memory --medium medium.npy --data patterns.csv --modes 40 --out weights.csv"
        })
public final class TrainMemoryCommand implements Runnable {
    private static final int REPOSITORY = 5000;
    private static final int WEIGHT_BITS = 4;

    enum Selection {
        EIGENVECTOR,
        OPTICAL,
        RANDOM
    }

    enum Search {
        ANNEALING,
        MONTE_CARLO,
        NONE;

        /** The spelling that the command line takes. */
        @Override
        public String toString() {
            return ValueType.spelling(this);
        }
    }

    @Mixin
    private OpticsOptions source;

    @Mixin
    private DataOptions dataOptions;

    @Option(names = "--modes", required = true, paramLabel = "K", description = "Modes for each pattern.")
    private int count;

    @Option(
            names = "--selection",
            paramLabel = "eigenvector|optical|random",
            description = "By likeness of eigenvector (the default), by brightness with no calibration, or by chance.")
    private Selection selection = Selection.EIGENVECTOR;

    @Option(
            names = "--search",
            paramLabel = "annealing|monte-carlo|none",
            description = "How weights are found: ours (the default), the paper's, or all equal.")
    private Search search = Search.ANNEALING;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The weights, as CSV.")
    private Path out;

    @Mixin
    private Summary summary;

    @Override
    public void run() {
        OutputKind.WEIGHTS.requireWritable(out);
        Progress progress = new ConsoleProgress();
        try (OpticsSource opened = source.open()) {
            BenchSpec spec = opened.spec();
            Dataset data = dataOptions.load(spec);
            ModeSelection.requireCount(count, spec.modes());
            Medium whole = selection == Selection.EIGENVECTOR || opened.rig() == null ? opened.medium(progress) : null;
            List<int[]> chosen = select(opened, whole, data.patterns(), progress);
            List<Memory> memories = chosen.stream().map(Memory::ofEqualWeights).toList();
            Map<String, Object> figures = sizes(spec, data.size());
            if (whole != null || search != Search.NONE) {
                int[] lit = Readout.litModes(memories);
                Medium used = whole != null
                        ? whole.select(lit)
                        : Calibrator.calibrate(opened.optics(), lit, progress).medium();
                List<Memory> fitted = fit(
                        used,
                        memories.stream()
                                .map(memory -> memory.renumbered(mode -> Arrays.binarySearch(lit, mode)))
                                .toList(),
                        data.patterns(),
                        progress);
                addErrors(figures, used, fitted, data.patterns(), progress);
                memories = fitted.stream()
                        .map(memory -> memory.renumbered(index -> lit[index]))
                        .toList();
            }
            List<Memory> found = memories;
            WeightsFile.write(
                    out,
                    IntStream.range(0, found.size())
                            .mapToObj(row -> found.get(row)
                                    .labelled(data.samples().get(row).label()))
                            .toList());
            summary.print(figures);
        }
    }

    private List<int[]> select(OpticsSource opened, @Nullable Medium whole, List<Pattern> patterns, Progress progress) {
        return switch (selection) {
            case EIGENVECTOR -> ModeSelection.byEigenvector(requireNonNull(whole), patterns, count, progress);
            case OPTICAL -> ModeSelection.byBrightness(opened.optics(), patterns, count, progress);
            case RANDOM ->
                IntStream.range(0, patterns.size())
                        .mapToObj(row -> ModeSelection.atRandom(opened.spec().modes(), count, row))
                        .toList();
        };
    }

    private List<Memory> fit(Medium medium, List<Memory> equal, List<Pattern> patterns, Progress progress) {
        LambdaSearch chosen = search == Search.ANNEALING
                ? new Annealing(Annealing.DEFAULT_RESTARTS)
                : new MonteCarlo(MonteCarlo.DEFAULT_STEPS);
        return search == Search.NONE
                ? equal
                : chosen.storeAll(medium, equal.stream().map(Memory::modes).toList(), patterns, progress);
    }

    private Map<String, Object> sizes(BenchSpec spec, int memories) {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("memories", memories);
        figures.put("modes", count);
        figures.put("compression_ratio", (double) spec.inputs() / (WEIGHT_BITS * count));
        figures.put(
                "with_mode_addresses",
                spec.inputs() / (count * (WEIGHT_BITS + Math.ceil(Math.log(spec.modes()) / Math.log(2)))));
        return figures;
    }

    private static void addErrors(
            Map<String, Object> figures,
            Medium medium,
            List<Memory> memories,
            List<Pattern> patterns,
            Progress progress) {
        int wrong = IntStream.range(0, memories.size())
                .parallel()
                .map(row -> memories.get(row).wrongPixels(medium, patterns.get(row)))
                .sum();
        figures.put("wrong_pixels", wrong);
        figures.put("storage_error", (double) wrong / memories.size() / medium.inputs());
        Recognition recognition = Recognition.amongRandom(medium, memories, patterns, REPOSITORY, progress);
        figures.put("recognition_error", recognition.error());
        figures.put("not_recognised", recognition.missed());
        figures.put("false_alarms", recognition.falseAlarms());
    }
}
