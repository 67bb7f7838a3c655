package org.specklet.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.specklet.core.Progress;
import org.specklet.core.model.MediumOptics;
import org.specklet.simulator.digits.TiltedDigits;
import org.specklet.trainer.calibration.Calibrator;

/** How much longer ten times the work takes. */
final class Scaling {
    private static final int LIMIT = 12;

    private Scaling() {}

    @FunctionalInterface
    private interface Job {
        double seconds(int size) throws IOException, InterruptedException;
    }

    static void run(Path folder) throws IOException, InterruptedException {
        compare("modes to calibrate", 6000, modes -> {
            ReplayedOptics optics = new ReplayedOptics(Fixtures.optics(modes));
            Calibrator.calibrate(optics, null, Progress.SILENT);
            return Measure.seconds(() -> Calibrator.calibrate(optics.rewind(), null, Progress.SILENT));
        });
        MediumOptics camera = Fixtures.optics(8192);
        compare(
                "memories to store",
                1000,
                memories -> Measure.seconds(() -> Fixtures.deepSes(camera, TiltedDigits.generate(memories, 1))));
        compare(
                "rows to train a classifier on",
                5000,
                rows -> Measure.seconds(() -> Fixtures.classifier(Fixtures.optics(8), rows)));
        try (LocalBroker broker = new LocalBroker(folder)) {
            compare("queued results to deliver", 20_000, results -> OutboxRate.deliver(folder, broker, results, 0));
            Footprint footprint = new Footprint(folder, broker);
            compare(
                    "rows to `run`, in a 32 MB heap",
                    10_000,
                    rows -> footprint
                            .classify(rows, true, "--record", rows + ".rec")
                            .seconds());
            compare(
                    "rows to `replay`, in a 32 MB heap",
                    10_000,
                    rows -> footprint
                            .measure(List.of("replay", "--recording", rows + ".rec"), rows, true)
                            .seconds());
        }
    }

    private static void compare(String what, int size, Job job) throws IOException, InterruptedException {
        job.seconds(size);
        Ratio ratio = Ratio.of(() -> job.seconds(10 * size), () -> job.seconds(size));
        Measure.row(
                String.format(Locale.ROOT, "Ten times %,d %s", size, what),
                "at most " + LIMIT + " times",
                ratio.median() <= LIMIT,
                "%s the time",
                ratio);
    }
}
