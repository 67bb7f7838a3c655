package org.specklet.benchmarks;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.specklet.core.Progress;
import org.specklet.core.Threads;
import org.specklet.core.bus.SystemTicker;
import org.specklet.core.model.Model;
import org.specklet.trainer.classifier.ClassifierHealer;

/** Cycles in real time, alone and with masks being learnt beside them. The buses take as long as their clocks say. */
final class Latency {
    private static final int CYCLES = 4000;

    private Latency() {}

    static void run(Path folder) throws InterruptedException {
        Model model = Fixtures.benchClassifier(folder);
        long[] waits = new long[CYCLES * model.plan().stages().size()];
        int[] scans = {0};
        CannedBench bench =
                new CannedBench(model, folder, new SystemTicker(), nanos -> waits[scans[0]++ % waits.length] = nanos);
        cycles(bench);
        report("alone", cycles(bench), waits);
        AtomicBoolean done = new AtomicBoolean();
        Thread healer = Threads.start("healer", () -> {
            while (!done.get()) {
                new ClassifierHealer().retrain(model, Fixtures.optics(8), Progress.SILENT);
            }
        });
        report("while retraining", cycles(bench), waits);
        done.set(true);
        healer.join();
    }

    private static long[] cycles(CannedBench bench) {
        long[] nanos = new long[CYCLES];
        for (int cycle = 0; cycle < CYCLES; cycle++) {
            long start = System.nanoTime();
            bench.classify(cycle % CannedBench.QUERIES);
            nanos[cycle] = System.nanoTime() - start;
        }
        return nanos;
    }

    private static void report(String when, long[] cycles, long[] waits) {
        Measure.row(
                "Latency of 8 exposures, " + when,
                "",
                true,
                "p50 %.2f ms, p99 %.2f ms, worst %.2f ms",
                quantile(cycles, 0.5) / 1e6,
                quantile(cycles, 0.99) / 1e6,
                quantile(cycles, 1) / 1e6);
        Measure.row(
                "Trigger to sample (100 µs asked), " + when,
                "",
                true,
                "p50 %.0f µs, p99 %.0f µs, worst %.0f µs",
                quantile(waits, 0.5) / 1e3,
                quantile(waits, 0.99) / 1e3,
                quantile(waits, 1) / 1e3);
    }

    private static double quantile(long[] values, double share) {
        return (double) Arrays.stream(values).sorted().toArray()[(int) (share * (values.length - 1))];
    }
}
