package org.specklet.trainer.memories;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.specklet.core.medium.Medium;
import org.specklet.core.pattern.Pattern;
import org.specklet.trainer.math.Vectors;

/**
 * Searches the 16 levels directly. A descent first pushes every pixel clear of zero. If some stay wrong, it anneals a
 * smooth count of them, which gives up on the hopeless ones and sharpens as it cools. One exact eigenvector and its
 * slopes serve hundreds of moves, each of which then costs one pass over the pixels.
 *
 * @param restarts the most coolings to try; none is needed once no pixel is wrong
 */
public record Annealing(int restarts) implements LambdaSearch {
    public static final int DEFAULT_RESTARTS = 12;

    /** A pixel this near to zero counts as wrong, so that no other program's rounding can flip it. */
    private static final double MIN_MARGIN = 2e-3;

    private static final double WANTED_MARGIN = 0.5;
    private static final int DESCENT_ROUNDS = 8;
    private static final int DESCENT_MOVES_PER_MODE = 8;
    private static final int COOLING_ROUNDS = 30;
    private static final int COOLING_MOVES_PER_MODE = 40;
    /** A move's effect on the count falls with the number of modes, so the temperature is divided by it. */
    private static final double FIRST_HEAT = 3.6;

    private static final double LAST_HEAT = 0.7;
    private static final double FIRST_WIDTH = 0.12;
    private static final double LAST_WIDTH = 0.012;
    /** How many levels a weight may move before the slopes must be worked out again. */
    private static final int REACH = 3;

    @Override
    public Memory store(Medium medium, int[] modes, Pattern pattern) {
        Run run = new Run(new Mixture(new Subspace(medium, modes), pattern), modes.length, pattern.hashCode());
        run.descend();
        for (int restart = 0; restart < restarts && run.leastCost >= 1; restart++) {
            run.cool(restart == 0);
        }
        return Memory.ofLevels(modes, run.best);
    }

    /** What the pixels cost once one mode's level has moved by {@code step}. */
    @FunctionalInterface
    private interface Loss {
        double after(double[] margins, double[] slopes, double step);
    }

    private static double shortfall(double[] margins, double[] slopes, double step) {
        double sum = 0;
        for (int pixel = 0; pixel < margins.length; pixel++) {
            double lack = WANTED_MARGIN - margins[pixel] - step * slopes[pixel];
            sum += lack * (lack + Math.abs(lack));
        }
        return sum;
    }

    private static Loss smoothCount(double width) {
        return (margins, slopes, step) -> {
            double sum = 0;
            for (int pixel = 0; pixel < margins.length; pixel++) {
                double margin = margins[pixel] + step * slopes[pixel];
                sum -= margin / Math.sqrt(width * width + margin * margin);
            }
            return sum / 2;
        };
    }

    /** The search for one memory. */
    private static final class Run {
        private final Mixture mixture;
        private final SplittableRandom random;
        private int[] best;
        /** The wrong pixels of the best levels, plus a fraction that prefers wide margins. */
        private double leastCost = Double.POSITIVE_INFINITY;

        Run(Mixture mixture, int modes, long seed) {
            this.mixture = mixture;
            random = new SplittableRandom(seed);
            best = new int[modes];
            Arrays.fill(best, Memory.TOP_LEVEL * 2 / 3);
        }

        void descend() {
            int[] levels = best.clone();
            for (int round = 0; round <= DESCENT_ROUNDS; round++) {
                round(levels, Annealing::shortfall, 0, DESCENT_MOVES_PER_MODE);
            }
        }

        void cool(boolean fromBest) {
            int[] levels = fromBest
                    ? best.clone()
                    : random.ints(best.length, 1, Memory.TOP_LEVEL + 1).toArray();
            for (int round = 0; round <= COOLING_ROUNDS && leastCost >= 1; round++) {
                double cooled = (double) round / COOLING_ROUNDS;
                double heat = FIRST_HEAT * Math.pow(LAST_HEAT / FIRST_HEAT, cooled);
                double width = FIRST_WIDTH * Math.pow(LAST_WIDTH / FIRST_WIDTH, cooled);
                round(levels, smoothCount(width), heat / levels.length, COOLING_MOVES_PER_MODE);
            }
        }

        /** Judges the levels exactly, then moves them on by the slopes. */
        private void round(int[] levels, Loss loss, double temperature, int movesPerMode) {
            double[] margins = mixture.margins(levels);
            double[][] slopes = mixture.slopes();
            if (slopes == null || Arrays.stream(levels).sum() == 0) {
                Arrays.setAll(levels, mode -> random.nextInt(1, Memory.TOP_LEVEL + 1));
                return;
            }
            double shortfall = shortfall(margins, slopes[0], 0);
            double cost = Arrays.stream(margins)
                            .filter(margin -> !(margin > MIN_MARGIN))
                            .count()
                    + shortfall / (1 + shortfall);
            if (cost < leastCost) {
                leastCost = cost;
                best = levels.clone();
            }
            int[] start = levels.clone();
            double current = loss.after(margins, slopes[0], 0);
            for (int move = 0; move < movesPerMode * levels.length; move++) {
                int mode = random.nextInt(levels.length);
                int step = random.nextBoolean() ? 1 : -1;
                int level = levels[mode] + step;
                if (level < 0 || level > Memory.TOP_LEVEL || Math.abs(level - start[mode]) > REACH) {
                    continue;
                }
                double trial = loss.after(margins, slopes[mode], step);
                if (trial - current < temperature * random.nextExponential()) {
                    current = trial;
                    levels[mode] = level;
                    Vectors.addScaled(slopes[mode], step, margins);
                }
            }
        }
    }
}
