package org.specklet.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.specklet.app.drift.HealerPool;
import org.specklet.core.Progress;
import org.specklet.core.bus.SystemTicker;
import org.specklet.core.model.Healer;
import org.specklet.core.model.MediumOptics;
import org.specklet.core.model.Model;
import org.specklet.trainer.classifier.ClassifierHealer;

/** Whole cycles in real time, alone and with the healer at work in a device's pool. The buses take as long as their clocks say. */
final class Latency {
    private static final int CYCLES = 2500;
    private static final int WARM_UP_PASSES = 4;
    private static final double MOST = 1.25;

    private final ForkJoinPool pool = HealerPool.forCores(Runtime.getRuntime().availableProcessors(), true);
    private final CannedBench bench;
    private final long[] waits;
    private int scans;

    /** The nanoseconds of each cycle, and from each trigger to its scan, in rising order. */
    private record Pass(long[] cycles, long[] waits) {}

    private Latency(Workload workload, Path folder) {
        waits = new long[CYCLES * workload.model().plan().stages().size()];
        bench = new CannedBench(workload, folder, new SystemTicker(), this::noteWait);
    }

    static void run(Path folder) throws IOException, InterruptedException {
        Workload workload = Fixtures.onPhotodiodes(folder, Fixtures.ROWS);
        Model model = workload.model();
        MediumOptics optics = Fixtures.optics(8);
        Healer healer = new ClassifierHealer();
        Latency latency = new Latency(workload, folder);
        for (int pass = 0; pass < WARM_UP_PASSES; pass++) {
            latency.pass();
        }
        latency.compare("healing", () -> healer.heal(model, optics, Progress.SILENT));
        latency.compare("retraining", () -> healer.retrain(model, optics, Progress.SILENT));
        latency.pool.shutdown();
    }

    private void noteWait(long nanos) {
        waits[scans++ % waits.length] = nanos;
    }

    private void compare(String job, Runnable work) throws IOException, InterruptedException {
        List<Pass> busy = new ArrayList<>();
        List<Pass> alone = new ArrayList<>();
        Ratio ratio = Ratio.of(() -> p99(passBeside(work), busy), () -> p99(pass(), alone));
        Measure.row(
                "p99 latency while " + job + ", against alone",
                "at most " + MOST + " times",
                ratio.median() <= MOST,
                "%s: %.2f ms against %.2f; worst %.1f ms against %.1f",
                ratio,
                ratio.upper() / 1e6,
                ratio.lower() / 1e6,
                worstMillis(busy),
                worstMillis(alone));
        Measure.row(
                "Trigger to sample (100 µs asked) while " + job,
                "",
                true,
                "p99 %.0f µs, against %.0f alone",
                waitMicros(busy),
                waitMicros(alone));
    }

    private Pass passBeside(Runnable work) {
        AtomicBoolean ended = new AtomicBoolean();
        ForkJoinTask<?> healing = pool.submit(() -> {
            while (!ended.get()) {
                work.run();
            }
        });
        Pass pass = pass();
        ended.set(true);
        healing.join();
        return pass;
    }

    private Pass pass() {
        long[] cycles = new long[CYCLES];
        for (int cycle = 0; cycle < CYCLES; cycle++) {
            long start = System.nanoTime();
            bench.classify(cycle % Fixtures.QUERIES, false);
            cycles[cycle] = System.nanoTime() - start;
        }
        return new Pass(
                Arrays.stream(cycles).sorted().toArray(),
                Arrays.stream(waits).sorted().toArray());
    }

    private static double p99(Pass pass, List<Pass> kept) {
        kept.add(pass);
        return p99(pass.cycles());
    }

    private static double p99(long[] sorted) {
        return (double) sorted[sorted.length * 99 / 100];
    }

    private static double worstMillis(List<Pass> passes) {
        return passes.stream()
                .mapToDouble(pass -> pass.cycles()[CYCLES - 1] / 1e6)
                .max()
                .orElseThrow();
    }

    private static double waitMicros(List<Pass> passes) {
        return Measure.median(
                passes.stream().mapToDouble(pass -> p99(pass.waits()) / 1e3).toArray());
    }
}
