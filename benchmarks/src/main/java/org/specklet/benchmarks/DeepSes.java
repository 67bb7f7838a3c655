package org.specklet.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.specklet.core.model.BestClass;
import org.specklet.core.model.Classifier;
import org.specklet.core.model.MediumOptics;
import org.specklet.core.model.Model;
import org.specklet.core.model.ShortlistLayer;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Levels;
import org.specklet.formats.PatternFiles;
import org.specklet.simulator.digits.TiltedDigits;

/** A camera's frame through 3,969 memories, against scipy summing them all. */
final class DeepSes {
    /** A camera delivers each frame into the cache, so only as many are timed as stay there. */
    private static final int TIMED_FRAMES = 50;

    private static final int PEER_PASSES = 100;

    private DeepSes() {}

    static void run(Path folder) throws IOException, InterruptedException {
        MediumOptics optics = Fixtures.optics(Fixtures.PIXELS);
        Model model = Fixtures.deepSes(optics, digits("train", Fixtures.ROWS, 1));
        ArrayFolder arrays = new ArrayFolder(folder);
        ShortlistLayer layer = (ShortlistLayer) model.network().layers().get(0);
        BestClass decision = (BestClass) model.network().decision();
        arrays.save("starts", layer.sums().starts());
        arrays.save("sources", layer.sums().sources());
        arrays.save("weights", layer.sums().weights());
        arrays.save("gains", layer.gains());
        arrays.save("classes", decision.classOfUnit());
        arrays.save("min-score", decision.rejectRule().minScore());

        Workload all =
                Workload.of(model, optics, digits("test", Fixtures.QUERIES, 2).patterns());
        double agreement;
        try (Peer scipy = peer(all, 1, arrays)) {
            scipy.seconds();
            agreement = scipy.answer();
        }
        try (Peer scipy = peer(new Workload(model, Arrays.copyOf(all.cycles(), TIMED_FRAMES)), PEER_PASSES, arrays)) {
            Ratio ratio = Ratio.of(
                    () -> scipy.seconds() / PEER_PASSES / TIMED_FRAMES, () -> ShortJobs.seconds("classify", folder));
            Measure.row(
                    "Deep-SES, 3,969 memories at M = 40, against scipy",
                    "twice, with the same labels",
                    ratio.median() >= 2 && agreement == 1,
                    "%s as fast: %.0f µs against %.0f; the same label for %.0f of %d inputs",
                    ratio,
                    1e6 * ratio.lower(),
                    1e6 * ratio.upper(),
                    agreement * all.cycles().length,
                    all.cycles().length);
        }
    }

    private static Peer peer(Workload workload, int passes, ArrayFolder arrays) throws IOException {
        Classifier classifier = new Classifier(workload.model().network());
        arrays.save("passes", passes);
        arrays.save(
                "results",
                Arrays.stream(workload.cycles())
                        .mapToInt(frame -> classifier.classify(frame, 1).outcome())
                        .toArray());
        return new Peer("deep-ses", workload.save(arrays.path()));
    }

    /** The paper's digits where SPECKLET_DATA names the measured data, and else the program's own. */
    private static Dataset digits(String part, int rows, long seed) {
        String data = System.getenv("SPECKLET_DATA");
        return data == null
                ? TiltedDigits.generate(rows, seed)
                : PatternFiles.read(
                        Path.of(data, "zno", "digits-" + part + ".csv"), null, Fixtures.INPUTS, null, Levels.PHASE);
    }
}
