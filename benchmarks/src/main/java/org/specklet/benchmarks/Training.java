package org.specklet.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.specklet.app.rig.Rig;
import org.specklet.cli.common.Benches;
import org.specklet.core.Progress;
import org.specklet.core.medium.Medium;
import org.specklet.core.pattern.Pattern;
import org.specklet.formats.Npy;
import org.specklet.trainer.calibration.Calibrator;
import org.specklet.trainer.memories.Annealing;
import org.specklet.trainer.memories.Memory;
import org.specklet.trainer.memories.ModeSelection;
import org.specklet.trainer.receptron.ReceptronTrainer;
import org.specklet.trainer.receptron.TruthTable;

/** The trainer against numpy. */
final class Training {
    private static final int MEMORIES = 6;
    private static final int WARM_UP_RUNS = 20;
    private static final int MODES = 40;

    private Training() {}

    static void storage(Path folder) throws IOException, InterruptedException {
        Medium medium = Fixtures.optics(Fixtures.PIXELS).medium();
        SplittableRandom random = new SplittableRandom(1);
        List<Pattern> patterns = Stream.generate(() -> Pattern.random(Fixtures.INPUTS, random))
                .limit(MEMORIES)
                .toList();
        List<int[]> modes = ModeSelection.byEigenvector(medium, patterns, MODES, Progress.SILENT);
        Memory[] memories = new Memory[MEMORIES];
        Runnable store = () -> Arrays.setAll(
                memories,
                row -> new Annealing(Annealing.DEFAULT_RESTARTS).store(medium, modes.get(row), patterns.get(row)));
        IntStream.range(0, WARM_UP_RUNS).forEach(run -> store.run());
        int wrong = IntStream.range(0, MEMORIES)
                .map(row -> memories[row].wrongPixels(medium, patterns.get(row)))
                .sum();

        float[][] couplings = modes.stream()
                .flatMapToInt(Arrays::stream)
                .mapToObj(medium::couplings)
                .toArray(float[][]::new);
        Npy.writeFloats(
                folder.resolve("couplings.npy"),
                new int[] {MEMORIES, MODES, Fixtures.INPUTS, Fixtures.INPUTS},
                index -> couplings[index / couplings[0].length][index % couplings[0].length]);
        new ArrayFolder(folder).save("patterns", patterns);
        try (Peer numpy = new Peer("monte-carlo", folder)) {
            Ratio ratio = Ratio.of(numpy::seconds, () -> Measure.seconds(store));
            Measure.row(
                    "Storing a memory at M = 40, against the paper's search in numpy",
                    "100 times, no more wrong",
                    ratio.median() >= 100 && wrong <= numpy.answer(),
                    "%s as fast: %.0f ms; %d wrong pixels in %d memories, against %.0f",
                    ratio,
                    1e3 * ratio.lower() / MEMORIES,
                    wrong,
                    MEMORIES,
                    numpy.answer());
        }
    }

    static void calibration(Path folder) throws IOException, InterruptedException {
        try (Rig rig = Benches.open(Fixtures.config("camera", folder))) {
            rig.bench().start();
            ReplayedOptics optics = new ReplayedOptics(rig.bench());
            double share = Calibrator.calibrate(optics, null, Progress.SILENT).shareWithinNoise();
            Runnable fit = () -> Calibrator.calibrate(optics.rewind(), null, Progress.SILENT);
            ArrayFolder arrays = new ArrayFolder(folder);
            arrays.save("patterns", optics.patterns);
            arrays.save("frames", optics.frames.toArray(float[][]::new));
            try (Peer numpy = new Peer("calibration", folder)) {
                Ratio ratio = Ratio.of(numpy::seconds, () -> onCores(2, fit));
                Measure.row(
                        "Fitting 65,536 modes, against the same method in numpy",
                        "twice as fast",
                        ratio.median() >= 2,
                        "%s as fast: %.1f s against %.1f; %.1f%% of modes fit, against %.1f%%",
                        ratio,
                        ratio.lower(),
                        ratio.upper(),
                        100 * share,
                        100 * numpy.answer());
            }
            Ratio cores = Ratio.of(() -> onCores(1, fit), () -> onCores(2, fit));
            Measure.row("The same on two cores, against one", "1.7 times", cores.median() >= 1.7, "%s as fast", cores);
        }
    }

    /** A parallel stream stays in the pool that it is started from. */
    private static double onCores(int cores, Runnable job) {
        ForkJoinPool pool = new ForkJoinPool(
                cores,
                ForkJoinPool.defaultForkJoinWorkerThreadFactory,
                null,
                false,
                cores,
                cores,
                1,
                saturated -> true,
                1,
                TimeUnit.MINUTES);
        System.gc();
        try {
            return CompletableFuture.supplyAsync(() -> Measure.seconds(job), pool)
                    .join();
        } finally {
            pool.shutdown();
        }
    }

    static void receptron(Path folder) {
        try (Rig rig = Benches.open(Fixtures.config("receptron-camera", folder))) {
            rig.bench().start();
            Map<String, Long> first = new HashMap<>();
            Map<String, Long> last = new HashMap<>();
            new ReceptronTrainer(TruthTable.ofBits(List.of("0100110111000101")), rig.bench(), (task, done, total) -> {
                        first.putIfAbsent(task, System.nanoTime());
                        last.put(task, System.nanoTime());
                    })
                    .inSoftware();
            double seconds = (last.getOrDefault("Searching the frames", 0L)
                            - last.getOrDefault("Capturing frames", 0L)
                            + first.getOrDefault("Trying every row", 0L)
                            - last.getOrDefault("Measuring light and noise", 0L))
                    / 1e9;
            Measure.row(
                    "Searching 1600×1200 pixels for one function, after capture",
                    "under 1 s",
                    seconds < 1,
                    "%.2f s",
                    seconds);
        }
    }
}
