package org.specklet.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.specklet.core.Spread;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.math.Rows;
import org.specklet.core.model.BestClass;
import org.specklet.core.model.MediumOptics;
import org.specklet.core.model.Scorer;
import org.specklet.core.model.Transform;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.simulator.digits.TiltedDigits;
import org.specklet.trainer.classifier.Backpropagation;

/** Trains the network readout on the digits' light under 16 random masks, for as long as {@code train classifier} does. */
final class NetworkTraining {
    private static final int EXPOSURES = 16;
    private static final int DETECTORS = 8;
    private static final int KEPT_ROWS = 4000;
    private static final int HELD_ROWS = 2000;
    private static final int UNITS = 128;
    private static final float DECAY = 0.1f;
    private static final int STEPS = 150_000 / Backpropagation.BATCH_ROWS;
    private static final int WARM_UP_STEPS = 30;
    private static final int[] PREFIXES = IntStream.of(1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, EXPOSURES)
            .map(exposures -> exposures * DETECTORS)
            .toArray();

    private final Dataset digits = TiltedDigits.generate(KEPT_ROWS + HELD_ROWS, 1);
    private final List<String> names = digits.classes();
    private final int[] classes = digits.samples().stream()
            .mapToInt(sample -> names.indexOf(sample.label()))
            .toArray();
    private final float[][] rows = features(digits.patterns());

    private NetworkTraining() {}

    static void run(Path folder) throws IOException, InterruptedException {
        new NetworkTraining().compare(new ArrayFolder(folder));
    }

    private void compare(ArrayFolder arrays) throws IOException, InterruptedException {
        arrays.save("rows", rows);
        arrays.save("classes", classes);
        arrays.save("prefixes", PREFIXES);
        arrays.save("sizes", new int[] {KEPT_ROWS, STEPS, Backpropagation.BATCH_ROWS, UNITS});
        double accuracy = accuracy(train());
        try (Peer numpy = new Peer("network", arrays.path())) {
            Ratio ratio = Ratio.of(numpy::seconds, () -> Measure.seconds(this::train));
            Measure.row(
                    "Training the network on 150,000 draws, against numpy",
                    "twice as fast",
                    ratio.median() >= 2,
                    "%s as fast: %.2f s against %.2f; %.1f%% right against %.1f%%",
                    ratio,
                    ratio.lower(),
                    ratio.upper(),
                    100 * accuracy,
                    100 * numpy.answer());
        }
    }

    /** √readings, centred, with a mean variance of 1. */
    private static float[][] features(List<Pattern> patterns) {
        SplittableRandom random = new SplittableRandom(1);
        MediumOptics optics = Fixtures.optics(DETECTORS);
        ExposurePlan plan = ExposurePlan.of(
                Stream.generate(() -> Pattern.random(Fixtures.INPUTS, random))
                        .limit(EXPOSURES)
                        .toList(),
                Spread.over(DETECTORS, DETECTORS));
        float[][] rows = new float[patterns.size()][plan.readings()];
        for (int row = 0; row < rows.length; row++) {
            optics.read(plan, patterns.get(row), rows[row]);
            Transform.SQUARE_ROOT.apply(rows[row], 1, rows[row]);
        }
        float[] centre = Rows.meanRow(rows);
        Arrays.stream(rows).forEach(row -> Rows.addScaled(centre, -1, row));
        return Rows.scaled(rows, 1 / Rows.rootMeanSquare(rows));
    }

    private Scorer.Perceptron train() {
        SplittableRandom random = new SplittableRandom(1);
        Backpropagation network =
                new Backpropagation(Backpropagation.untrained(PREFIXES, UNITS, names.size(), random), PREFIXES, DECAY);
        float[][] batch = new float[Backpropagation.BATCH_ROWS][];
        int[] truths = new int[batch.length];
        for (int step = 0; step < STEPS; step++) {
            for (int place = 0; place < batch.length; place++) {
                int row = random.nextInt(KEPT_ROWS);
                batch[place] = rows[row];
                truths[place] = classes[row];
            }
            network.step(batch, truths, Math.min(1, (step + 1f) / WARM_UP_STEPS) * (1 - (float) step / STEPS), null);
        }
        return network.network(1);
    }

    private double accuracy(Scorer.Perceptron network) {
        int right = 0;
        for (int row = KEPT_ROWS; row < rows.length; row++) {
            float[] sums = new float[UNITS];
            float[] scores = new float[names.size()];
            Rows.addCombination(network.weights(), rows[row], sums);
            network.heads().get(PREFIXES.length - 1).apply(sums, new float[UNITS], scores);
            right += BestClass.best(scores) == classes[row] ? 1 : 0;
        }
        return (double) right / HELD_ROWS;
    }
}
