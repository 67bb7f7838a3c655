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
import org.specklet.trainer.receptron.ReceptronTrainer;
import org.specklet.trainer.receptron.TruthTable;
import org.specklet.trainer.storage.Annealing;
import org.specklet.trainer.storage.Memory;
import org.specklet.trainer.storage.ModeSelection;

/** The trainer against numpy. */
final class Training {
    private static final int MEMORIES = 6;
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
        double ours = Measure.medianSeconds(
                        9,
                        () -> Arrays.setAll(
                                memories,
                                row -> new Annealing(Annealing.DEFAULT_RESTARTS)
                                        .store(medium, modes.get(row), patterns.get(row))))
                / MEMORIES;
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
        Measure.save(folder, "patterns", patterns);
        double[] numpy = Measure.peer("monte_carlo", folder);
        Measure.row(
                "Storing a memory at M = 40, against the paper's search in numpy",
                "100 times, no more wrong",
                numpy[0] >= 100 * ours && wrong <= numpy[1],
                "%.0f times as fast (%.0f ms); %d wrong pixels in %d memories, against %.0f",
                numpy[0] / ours,
                1e3 * ours,
                wrong,
                MEMORIES,
                numpy[1]);
    }

    static void calibration(Path folder) throws IOException, InterruptedException {
        try (Rig rig = Benches.open(Fixtures.config("camera", folder))) {
            rig.bench().start();
            ReplayedOptics optics = new ReplayedOptics(rig.bench());
            double share = Calibrator.calibrate(optics, null, Progress.SILENT).shareWithinNoise();
            double[] one = new double[5];
            double[] two = new double[5];
            for (int run = 0; run < one.length; run++) {
                one[run] = onCores(1, () -> Calibrator.calibrate(optics.rewind(), null, Progress.SILENT));
                two[run] = onCores(2, () -> Calibrator.calibrate(optics.rewind(), null, Progress.SILENT));
            }
            Measure.save(folder, "patterns", optics.patterns);
            Measure.save(folder, "frames", optics.frames.toArray(float[][]::new));
            double[] numpy = Measure.peer("calibration", folder);
            double ours = Measure.median(two, 0);
            Measure.row(
                    "Fitting 65,536 modes, against the same method in numpy",
                    "twice as fast",
                    numpy[0] >= 2 * ours,
                    "%.1f times as fast (%.1f s); %.1f%% of modes fit, against %.1f%%",
                    numpy[0] / ours,
                    ours,
                    100 * share,
                    100 * numpy[1]);
            Measure.row(
                    "The same on two cores, against one",
                    "1.7 times",
                    Measure.median(one, 0) >= 1.7 * ours,
                    "%.2f times as fast",
                    Measure.median(one, 0) / ours);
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
