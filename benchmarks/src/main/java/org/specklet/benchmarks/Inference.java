package org.specklet.benchmarks;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.specklet.app.device.Device;
import org.specklet.app.device.IdleStrategy;
import org.specklet.app.input.Doorbell;
import org.specklet.app.input.PacedInputs;
import org.specklet.app.session.Session;
import org.specklet.cli.common.Benches;
import org.specklet.core.model.BestClass;
import org.specklet.core.model.Classifier;
import org.specklet.core.model.DirectionLayer;
import org.specklet.core.model.MediumOptics;
import org.specklet.core.model.Model;
import org.specklet.core.model.PrototypeLayer;
import org.specklet.core.model.SparseLayer;
import org.specklet.simulator.SimulatedTicker;
import org.specklet.simulator.digits.TiltedDigits;

/** The controller's own time for one input. */
final class Inference {
    private static final double WIRE_SECONDS = 1.5e-3;
    private static final int PASSES = 15;

    private Inference() {}

    static void controller(Path folder) throws IOException, InterruptedException {
        Model model = Fixtures.benchClassifier(folder);
        CannedBench bench = new CannedBench(model, folder, new SimulatedTicker(false), nanos -> {});
        Runnable pass = () -> IntStream.range(0, CannedBench.QUERIES).forEach(bench::classify);
        Measure.medianSeconds(400, pass);
        double ours = Measure.medianSeconds(PASSES, pass) / CannedBench.QUERIES;

        DirectionLayer direction = (DirectionLayer) model.network().layers().get(0);
        Measure.save(
                folder, "prototypes", ((PrototypeLayer) model.network().layers().get(1)).prototypes());
        Measure.save(folder, "centre", direction.centre());
        Measure.save(folder, "lower", direction.lower());
        Measure.save(folder, "gains", model.network().transform().gains());
        Measure.save(folder, "queries", bench.cycles);
        Measure.save(folder, "masks", model.plan().masks());
        Measure.save(folder, "patterns", Fixtures.queries(CannedBench.QUERIES));
        Measure.save(folder, "classes", ((BestClass) model.network().decision()).classOfUnit());
        double numpy = Measure.peer("controller", folder)[0];
        Measure.row(
                "Controller time for 8 × 8 readings and 3,969 prototypes",
                "at most 5%",
                ours <= 0.05 * WIRE_SECONDS,
                "%.0f µs, or %.1f%% of the 1.5 ms on the wire",
                1e6 * ours,
                100 * ours / WIRE_SECONDS);
        Measure.row(
                "The same against numpy, one query at a time",
                "faster",
                ours < numpy,
                "%.2f times as fast (numpy: %.0f µs)",
                numpy / ours,
                1e6 * numpy);

        Measure.row(
                "Of that, numpy's matrix product alone", "", true, "%.0f µs", 1e6 * Measure.peer("nearest", folder)[0]);

        double bytes = allocatedBytesPerResult(model, folder);
        Measure.row("Allocation on the bench thread", "none", bytes < 1, "%.2f bytes a result", bytes);
        double gain = kernelIn("-XX:-UseSuperWord") / kernelIn("-XX:+UseSuperWord");
        Measure.row(
                "The prototype loop, with and without the JIT's vectoriser",
                "vectorised",
                gain > 2,
                "%.1f times as fast",
                gain);
    }

    private static double allocatedBytesPerResult(Model model, Path folder) {
        int warmUp = 30_000;
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long[] bytes = new long[2];
        long[] steps = {0};
        try (Session session = Benches.session(Fixtures.config("photodiodes", folder));
                Device device = session.open(
                        model,
                        new PacedInputs(
                                TiltedDigits.generate(100, 2), session.rig().ticker(), Duration.ofNanos(1)),
                        null,
                        results -> {})) {
            device.run(
                    2L * warmUp,
                    IdleStrategy.of(session.rig(), new Doorbell()),
                    () -> bytes[++steps[0] <= warmUp ? 0 : 1] = threads.getCurrentThreadAllocatedBytes());
        }
        return (double) (bytes[1] - bytes[0]) / warmUp;
    }

    private static double kernelIn(String option) throws IOException, InterruptedException {
        return Double.parseDouble(Measure.output(
                System.getProperty("java.home") + "/bin/java",
                option,
                "-Dspecklet.root=" + Measure.ROOT,
                "-cp",
                System.getProperty("java.class.path"),
                Benchmarks.class.getName(),
                "kernel"));
    }

    static double kernelSeconds() {
        PrototypeLayer layer = new PrototypeLayer(new float[64][Fixtures.ROWS]);
        float[] in = new float[64];
        float[] out = new float[Fixtures.ROWS];
        return Measure.medianSeconds(5000, () -> layer.apply(in, out));
    }

    static void deepSes(Path folder) throws IOException, InterruptedException {
        MediumOptics optics = Fixtures.optics(Fixtures.PIXELS);
        Model model = Fixtures.deepSes(optics, Fixtures.ROWS);
        float[][] frames = Fixtures.readings(optics, model.plan(), Fixtures.queries(50));
        Classifier classifier = new Classifier(model.network());
        Runnable pass = () -> Arrays.stream(frames).forEach(frame -> classifier.classify(frame, 1.01f));
        Measure.medianSeconds(100, pass);
        double ours = Measure.medianSeconds(PASSES, pass) / frames.length;

        SparseLayer sums = (SparseLayer) model.network().layers().get(0);
        Measure.save(folder, "starts", sums.starts());
        Measure.save(folder, "sources", sums.sources());
        Measure.save(folder, "weights", sums.weights());
        Measure.save(folder, "gains", ((SparseLayer) model.network().layers().get(1)).weights());
        Measure.save(folder, "queries", frames);
        double scipy = Measure.peer("deep_ses", folder)[0];
        Measure.row(
                "Deep-SES, 3,969 memories at M = 40, against scipy",
                "as fast",
                ours <= scipy,
                "%.2f times as fast (%.0f µs, scipy %.0f µs)",
                scipy / ours,
                1e6 * ours,
                1e6 * scipy);
    }
}
