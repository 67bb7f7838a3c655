package org.specklet.benchmarks;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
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
import org.specklet.core.math.Rows;
import org.specklet.core.model.Exit;
import org.specklet.core.model.Model;
import org.specklet.core.model.Readout;
import org.specklet.core.model.Scorer;
import org.specklet.core.model.Scoring;
import org.specklet.simulator.SimulatedTicker;
import org.specklet.simulator.digits.TiltedDigits;

/** The controller's own time for one input. */
final class Controller {
    private static final double WIRE_SECONDS = 1.5e-3;
    private static final int PEER_PASSES = 20;
    /** The peer sums in another order, which can tip an input that lies on a bound. */
    private static final double LEAST_AGREEMENT = 0.99;

    private Controller() {}

    static void run(Path folder) throws IOException, InterruptedException {
        Workload workload = Fixtures.onPhotodiodes(folder, Fixtures.ROWS);
        workload.save(folder);
        saveForPeer(workload, new ArrayFolder(folder));
        Ratio whole = againstNumpy("with all 8 exposures", workload, folder, false);
        againstNumpy("stopping when sure", workload, folder, true);
        Measure.row(
                "The controller's share of the 1.5 ms that 8 exposures spend on the wire",
                "at most 5%",
                whole.lower() <= 0.05 * WIRE_SECONDS,
                "%.1f%%",
                100 * whole.lower() / WIRE_SECONDS);
        double bytes = allocatedBytesPerResult(workload.model(), folder);
        Measure.row("Allocation on the bench thread", "none", bytes < 1, "%.2f bytes a result", bytes);
        Ratio vectors = Ratio.of(
                () -> ShortJobs.seconds("classify", folder, "-XX:-UseSuperWord"),
                () -> ShortJobs.seconds("classify", folder));
        Measure.row(
                "Classifying with the JIT's vectoriser, against without",
                "twice as fast",
                vectors.median() >= 2,
                "%s as fast",
                vectors);
    }

    private static Ratio againstNumpy(String how, Workload workload, Path folder, boolean early)
            throws IOException, InterruptedException {
        CannedBench bench = new CannedBench(workload, folder, new SimulatedTicker(false), nanos -> {});
        int inputs = workload.cycles().length;
        new ArrayFolder(folder)
                .save(
                        "results",
                        IntStream.range(0, inputs)
                                .map(input -> bench.classify(input, early).outcome())
                                .toArray());
        try (Peer numpy = new Peer(early ? "stopping-when-sure" : "whole-cycle", folder)) {
            Ratio ratio = Ratio.of(
                    () -> numpy.seconds() / PEER_PASSES / inputs,
                    () -> ShortJobs.seconds(early ? "stoppingWhenSure" : "wholeCycle", folder));
            Measure.row(
                    "The controller against numpy, " + how,
                    "4 times",
                    ratio.median() >= 4 && numpy.answer() >= LEAST_AGREEMENT,
                    "%s as fast: %.1f µs against %.0f; %.1f%% the same results",
                    ratio,
                    1e6 * ratio.lower(),
                    1e6 * ratio.upper(),
                    100 * numpy.answer());
            return ratio;
        }
    }

    private static void saveForPeer(Workload workload, ArrayFolder arrays) {
        Model model = workload.model();
        Readout readout = (Readout) model.network().decision();
        Scoring scoring = readout.scoring();
        arrays.save("passes", PEER_PASSES);
        arrays.save("masks", model.plan().masks());
        arrays.save("patterns", Fixtures.queries(workload.cycles().length));
        arrays.save(
                "codes",
                Arrays.stream(workload.cycles())
                        .flatMapToInt(cycle -> IntStream.range(0, cycle.length).map(i -> CannedBench.code(cycle[i])))
                        .toArray());
        arrays.save("gains", model.network().transform().gains());
        arrays.save("centre", scoring.whitener().centre());
        arrays.save("whitener", scoring.whitener().matrix());
        arrays.save(
                "prototypes",
                Rows.transpose(scoring.prototypes()
                        .points()
                        .toTable(scoring.prototypes().size(), readout.inputs())));
        arrays.save("counts", scoring.prototypes().counts());
        arrays.save("prototype-weights", scoring.prototypes().weights());
        arrays.save("floor", scoring.prototypes().floor());
        arrays.save("biases", readout.exits().stream().map(Exit::biases).toArray(float[][]::new));
        int[] sharpness = ((Scorer.Vote) scoring.scorer()).sharpness();
        float[][] exits = new float[sharpness.length][];
        Arrays.setAll(exits, index -> {
            Exit exit = readout.exits().get(index);
            return new float[] {
                scoring.prefixes()[index],
                1 << sharpness[index],
                exit.scale(),
                exit.sureMargin(),
                exit.sureDistance(),
                -exit.rule().minScore()
            };
        });
        arrays.save("exits", exits);
    }

    static void rows(Path folder) throws IOException, InterruptedException {
        Path large = Fixtures.onPhotodiodes(folder, 60_000).save(Files.createTempDirectory(folder, "large"));
        Path small = Fixtures.onPhotodiodes(folder, 4000).save(Files.createTempDirectory(folder, "small"));
        Ratio ratio = Ratio.of(() -> ShortJobs.seconds("classify", large), () -> ShortJobs.seconds("classify", small));
        Measure.row(
                "One result from a model of 60,000 rows, against one of 4,000",
                "at most twice",
                ratio.median() <= 2,
                "%s the time: %.1f µs against %.1f",
                ratio,
                1e6 * ratio.upper(),
                1e6 * ratio.lower());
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
}
