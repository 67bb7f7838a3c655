package org.specklet.cli.figures;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.specklet.app.rig.SimulatorKeys;
import org.specklet.cli.plot.Chart;
import org.specklet.core.Progress;
import org.specklet.core.medium.Medium;
import org.specklet.core.pattern.Pattern;
import org.specklet.simulator.Speckle;
import org.specklet.trainer.math.Parallel;
import org.specklet.trainer.memories.Annealing;
import org.specklet.trainer.memories.Memory;
import org.specklet.trainer.memories.ModeSelection;
import org.specklet.trainer.memories.OperatorStorage;
import org.specklet.trainer.memories.Recognition;

/** Figures 2 and 3 of Leonetti et al., on simulated media. The published points are read from their plots. */
final class StorageFigures {
    private static final int REPOSITORY = 5000;
    private static final int SHOWN_PATTERNS = 600;
    private static final int STORED_AT = 241;

    private final int modes;
    private final int targets;
    private final Progress progress;

    /** The mean errors of some memories. */
    private record Errors(double storage, double recognition, double unexplained) {}

    StorageFigures(int modes, int targets, Progress progress) {
        this.modes = modes;
        this.targets = targets;
        this.progress = progress;
    }

    String hebbStorage() {
        Medium medium = medium(81);
        List<Pattern> patterns = patterns(81, targets);
        double[] sizes = {40, 120, 200, 300, 500};
        Chart emulation = new Chart("2a  SHS: emulation, N = 81", "Modes M", "Share of the target unexplained");
        Chart storage = new Chart("2b  SHS: storage", "Modes M", "Storage error");
        Chart recognition = new Chart("2c  SHS: recognition", "Modes M", "Recognition error");
        for (String way : List.of("picked greedily", "random", "random, signed")) {
            List<Errors> errors = Parallel.map("Figure 2, " + way, sizes.length, progress, index -> {
                List<OperatorStorage.Stored> stored = patterns.stream()
                        .map(pattern -> {
                            OperatorStorage operator = new OperatorStorage(
                                    medium, OperatorStorage.hebb(List.of(pattern)), way.endsWith("signed"), false);
                            return way.startsWith("random")
                                    ? operator.onModes(
                                            ModeSelection.atRandom(modes, (int) sizes[index], pattern.hashCode()))
                                    : operator.greedily((int) sizes[index], Progress.SILENT);
                        })
                        .toList();
                return errors(
                        medium,
                        stored.stream().map(OperatorStorage.Stored::memory).toList(),
                        patterns,
                        1
                                - stored.stream()
                                        .mapToDouble(OperatorStorage.Stored::share)
                                        .average()
                                        .orElseThrow());
            });
            emulation.markedLine(way, sizes, column(errors, Errors::unexplained));
            storage.markedLine(way, sizes, column(errors, Errors::storage));
            recognition.markedLine(way, sizes, column(errors, Errors::recognition));
        }
        storage.markers("published", sizes, new double[] {0.38, 0.20, 0.107, 0.037, 0.011});
        return Chart.figure(2, List.of(emulation, storage, recognition));
    }

    String emergentStorage() {
        double[] sizes = {4, 8, 12, 20, 28};
        Chart storage = new Chart("3a  SES: storage", "Modes M", "Storage error");
        Chart recognition = new Chart("3b  SES: recognition", "Modes M", "Recognition error");
        List<Chart> panels = new ArrayList<>(List.of(storage, recognition));
        for (int inputs : new int[] {81, 256}) {
            Medium medium = medium(inputs);
            List<Pattern> patterns = patterns(inputs, targets);
            for (boolean similar : inputs == 81 ? List.of(true, false) : List.of(true)) {
                List<List<Memory>> bySize = Arrays.stream(sizes)
                        .mapToObj(size -> store(medium, patterns, (int) size, similar))
                        .toList();
                List<Errors> errors = bySize.stream()
                        .map(memories -> errors(medium, memories, patterns, 0))
                        .toList();
                String name = "N = " + inputs + (similar ? "" : ", random modes");
                storage.markedLine(name, sizes, column(errors, Errors::storage));
                recognition.markedLine(name, sizes, column(errors, Errors::recognition));
                if (inputs == 81) {
                    panels.add(responses(
                            similar ? "3c  Similar modes, M = 28" : "3d  Random modes, M = 28",
                            medium,
                            bySize.get(sizes.length - 1).get(0),
                            patterns.get(0)));
                }
            }
        }
        storage.markers("published, N = 81", sizes, new double[] {0.159, 0.094, 0.065, 0.049, 0.036})
                .markers("published, N = 256", new double[] {12, 28}, new double[] {0.195, 0.133});
        return Chart.figure(2, panels);
    }

    private List<Memory> store(Medium medium, List<Pattern> patterns, int count, boolean similar) {
        List<int[]> chosen = similar
                ? ModeSelection.byEigenvector(medium, patterns, count, Progress.SILENT)
                : patterns.stream()
                        .map(pattern -> ModeSelection.atRandom(modes, count, pattern.hashCode()))
                        .toList();
        return new Annealing(Annealing.DEFAULT_RESTARTS)
                .storeAll(
                        medium,
                        chosen,
                        patterns,
                        (task, done, total) -> progress.report("Figure 3, M = " + count, done, total));
    }

    private static Chart responses(String title, Medium medium, Memory memory, Pattern stored) {
        List<Pattern> shown = new ArrayList<>(
                patterns(stored.size(), 2 * SHOWN_PATTERNS).subList(SHOWN_PATTERNS, 2 * SHOWN_PATTERNS));
        shown.set(STORED_AT, stored);
        double[] sums = shown.stream()
                .mapToDouble(pattern -> memory.response(medium, pattern.toArray()))
                .toArray();
        double mean = Arrays.stream(sums).average().orElseThrow();
        return new Chart(title, "Pattern; " + STORED_AT + " is the stored one", "Transformed intensity over its mean")
                .line(
                        "",
                        IntStream.range(0, sums.length).asDoubleStream().toArray(),
                        Arrays.stream(sums).map(sum -> sum / mean).toArray());
    }

    private static Errors errors(Medium medium, List<Memory> memories, List<Pattern> patterns, double unexplained) {
        return new Errors(
                IntStream.range(0, memories.size())
                                .map(row -> memories.get(row).wrongPixels(medium, patterns.get(row)))
                                .average()
                                .orElseThrow()
                        / medium.inputs(),
                Recognition.amongRandom(medium, memories, patterns, REPOSITORY, Progress.SILENT)
                        .error(),
                unexplained);
    }

    private static double[] column(List<Errors> errors, ToDoubleFunction<Errors> which) {
        return errors.stream().mapToDouble(which).toArray();
    }

    Medium medium(int inputs) {
        return Speckle.gaussian(1, inputs, modes, 1, requireNonNull(SimulatorKeys.BEAM_WAIST.fallback()));
    }

    private static List<Pattern> patterns(int inputs, int count) {
        SplittableRandom random = new SplittableRandom(inputs);
        return Stream.generate(() -> Pattern.random(inputs, random))
                .limit(count)
                .toList();
    }
}
