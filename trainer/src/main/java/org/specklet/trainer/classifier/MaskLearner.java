package org.specklet.trainer.classifier;

import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.specklet.core.Progress;
import org.specklet.core.pattern.Pattern;

/** Learns masks for a readout through a calibrated medium, from the rows that the first split keeps. */
record MaskLearner(Examples examples, Light light, ClassifierSettings settings, Progress progress) {
    private static final String TASK = "Learning masks";

    List<Pattern> random() {
        SplittableRandom random = random(0);
        return Stream.generate(() -> Pattern.random(light.spec().inputs(), random))
                .limit(settings.exposures())
                .toList();
    }

    List<Pattern> learnFor(Choice choice) {
        return choice instanceof Choice.Learning learning
                ? forNetwork(examples.variation(learning.variation()))
                : forVote();
    }

    /** The best of several descents. */
    private List<Pattern> forVote() {
        LabelledRows rows = examples.rows();

        Runnable report = reporter((long) settings.steps() * settings.starts());
        return IntStream.range(0, settings.starts())
                .parallel()
                .mapToObj(start -> {
                    SplittableRandom random = random(start);
                    return search(Variation.NONE, new SoftNeighbours(rows, prefixes(), random), random)
                            .run(settings.steps(), report);
                })
                .min(Comparator.comparingDouble(MaskSearch.Outcome::loss))
                .orElseThrow()
                .masks();
    }

    /** One descent is enough, since the network adapts to its masks. At the default steps it is as long as a full training. */
    private List<Pattern> forNetwork(Variation variation) {
        long draws = (long) NetworkTrainer.draws(examples.rows().size())
                * settings.steps()
                / ClassifierSettings.DEFAULT_STEPS;
        int steps = (int) Math.max(1, draws / Backpropagation.BATCH_ROWS);
        SplittableRandom random = random(0);
        MaskLoss loss = new NetworkLoss(examples.rows(), prefixes(), steps, random);
        return search(variation, loss, random).run(steps, reporter(steps)).masks();
    }

    private MaskSearch search(Variation variation, MaskLoss loss, SplittableRandom random) {
        return new MaskSearch(examples.specimens(), light, settings.exposures(), variation, loss, random);
    }

    private int[] prefixes() {
        return ScoringFit.prefixes(settings.exposures(), light.detectors().length);
    }

    private SplittableRandom random(int start) {
        return new SplittableRandom(settings.seed() * 1000 + start);
    }

    private Runnable reporter(long total) {
        AtomicLong done = new AtomicLong();
        return () -> progress.report(TASK, done.incrementAndGet(), total);
    }
}
