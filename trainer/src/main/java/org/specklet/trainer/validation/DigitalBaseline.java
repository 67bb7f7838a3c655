package org.specklet.trainer.validation;

import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.specklet.core.pattern.Dataset;
import org.specklet.trainer.math.Draws;

/** What a nearest neighbour scores on the patterns themselves, with no optics. */
public final class DigitalBaseline {
    private static final int MAX_HELD_ROWS = 2000;
    /** Each is compared with every training row, and this many fix the share to within a point. */
    private static final int MAX_TRIED_ROWS = 10_000;

    private DigitalBaseline() {}

    /** The share of {@code tried} whose nearest row of {@code training} has the same label. */
    public static double accuracy(Dataset training, Dataset tried) {
        int[] rows = Draws.some(IntStream.range(0, tried.size()).toArray(), MAX_TRIED_ROWS, new SplittableRandom(1));
        return accuracy(training, tried, rows, row -> other -> false);
    }

    /** The same for the training rows, each without its own specimen. NaN if no specimen can be spared. */
    public static double heldOutAccuracy(Dataset training) {
        Holdout holdout = Holdout.of(training.samples(), 1, MAX_HELD_ROWS, 1);
        int[] specimens = holdout.specimens();
        return accuracy(training, training, holdout.held(), row -> other -> specimens[other] == specimens[row]);
    }

    private static double accuracy(Dataset training, Dataset tried, int[] rows, IntFunction<IntPredicate> hiddenFrom) {
        PackedPatterns stored = new PackedPatterns(training);
        PackedPatterns asked = new PackedPatterns(tried);
        return (double) Arrays.stream(rows)
                        .parallel()
                        .filter(row -> {
                            IntPredicate hidden = hiddenFrom.apply(row);
                            int nearest = 0;
                            int least = Integer.MAX_VALUE;
                            for (int other = 0; other < training.size(); other++) {
                                int distance = asked.distance(row, stored, other);
                                if (distance < least && !hidden.test(other)) {
                                    least = distance;
                                    nearest = other;
                                }
                            }
                            return Objects.equals(
                                    training.samples().get(nearest).label(),
                                    tried.samples().get(row).label());
                        })
                        .count()
                / rows.length;
    }
}
