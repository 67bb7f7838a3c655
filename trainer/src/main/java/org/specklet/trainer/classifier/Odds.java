package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.specklet.core.math.Rows;
import org.specklet.core.model.Exit;
import org.specklet.core.model.RejectRule;
import org.specklet.core.model.Stakes;
import org.specklet.core.model.Verdict;
import org.specklet.trainer.math.Vectors;
import org.specklet.trainer.validation.Logistic;

/** Turns the scores of held-out rows into log odds and confidence, as if every class were equally common. */
final class Odds {
    /** Making up for a scarce class may take at most this much recall from another. */
    private static final double MAX_SACRIFICE = 0.04;

    /** A class is scarce if it has fewer rows than this, and the largest has that many times as many. */
    private static final int SCARCE_ROWS = 50;

    private static final int SCARCE_RATIO = 10;
    private static final int SACRIFICE_STEPS = 40;

    /** Scores that tell nothing may fit a negative scale by chance. */
    private static final double LEAST_SCALE = 1e-6;

    private final LabelledRows rows;
    private final List<HeldRow> held;
    private final double[] weights;
    private final int[][] judges;
    private final boolean scarce;

    /** For each class, the log of how much rarer it is than the others. */
    private final float[] rarities;

    /** {@code held} must not be empty. */
    Odds(LabelledRows rows, List<HeldRow> held) {
        this.rows = rows;
        this.held = held;
        judges = rows.byClass(held.stream().mapToInt(HeldRow::row).toArray());
        long judged =
                Arrays.stream(judges).filter(ofClass -> ofClass.length > 0).count();
        weights = Arrays.stream(judges)
                .mapToDouble(ofClass -> (double) held.size() / judged / ofClass.length)
                .toArray();
        int[][] all = rows.byClass(rows.all());
        int largest =
                Arrays.stream(all).mapToInt(ofClass -> ofClass.length).max().orElseThrow();
        scarce = Arrays.stream(all)
                .anyMatch(ofClass -> ofClass.length < SCARCE_ROWS && SCARCE_RATIO * ofClass.length <= largest);
        rarities = new float[all.length];
        for (int index = 0; index < all.length; index++) {
            // A class that no held row speaks for would only ever be pushed down.
            rarities[index] = judges[index].length == 0
                    ? 0
                    : (float) Math.log((double) rows.size() / all.length / all[index].length);
        }
    }

    boolean hasScarceClass() {
        return scarce;
    }

    List<HeldRow> held() {
        return held;
    }

    /** The weights of the held rows have a mean of 1. */
    double weight(HeldRow row) {
        return weights[truth(row)];
    }

    int truth(HeldRow row) {
        return rows.classOf(row.row());
    }

    /** The scale of the scores after a prefix, and how much rarity has lowered them. */
    private Logistic fit(int prefix) {
        return Logistic.fit(held.stream()
                .map(row -> new Logistic.Case(row.scores()[prefix], rarities, truth(row), weight(row)))
                .toList());
    }

    /** How badly the odds after a prefix predict the truth. Scores that point the wrong way count as a guess. */
    double loss(int prefix) {
        Logistic fit = fit(prefix);
        return fit.first() > 0 ? fit.loss() : Math.log(rarities.length);
    }

    /** The mean over the classes of the share of their rows that the whole cycle gets wrong, with no costs and no rejects. */
    double error() {
        int last = held.get(0).scores().length - 1;
        return Vectors.sum(misses(uncalibrated(last), last))
                / Arrays.stream(judges).filter(ofClass -> ofClass.length > 0).count();
    }

    /**
     * A few rows cannot show where their class ends, so full equality would throw many good parts away on little evidence.
     * The help for a scarce class is then cut back until it costs no other class much.
     */
    private Exit uncalibrated(int prefix) {
        Logistic fit = fit(prefix);

        float scale = (float) Math.max(fit.first(), LEAST_SCALE);
        if (!scarce || fit.second() <= 0) {
            return biased(scale, fit.second());
        }
        double[] unhelped = misses(biased(scale, 0), prefix);
        for (int step = SACRIFICE_STEPS; ; step--) {
            Exit exit = biased(scale, fit.second() * step / SACRIFICE_STEPS);
            double[] misses = misses(exit, prefix);
            if (IntStream.range(0, misses.length)
                    .allMatch(index -> rarities[index] > 0 || misses[index] <= unhelped[index] + MAX_SACRIFICE)) {
                return exit;
            }
        }
    }

    private Exit biased(float scale, double help) {
        float[] biases = new float[rarities.length];
        Rows.scale(rarities, (float) help, biases);
        return new Exit(scale, biases, RejectRule.NONE);
    }

    /** For each class, the share of its rows that an exit gets wrong, with no costs and no rejects. */
    private double[] misses(Exit exit, int prefix) {
        Verdict verdict = new Verdict(Policy.DEFAULT.stakes(rows.names()));
        double[] misses = new double[rarities.length];
        for (HeldRow row : held) {
            int truth = truth(row);
            misses[truth] +=
                    verdict.weigh(exit, row.scores()[prefix]).chosen() == truth ? 0 : 1.0 / judges[truth].length;
        }
        return misses;
    }

    /** An exit whose confidence is fitted to how often a lead proved right. It rejects nothing. */
    Exit exit(int prefix, Stakes stakes) {
        Exit odds = uncalibrated(prefix);
        Verdict verdict = new Verdict(stakes);
        Logistic right = Logistic.fit(held.stream()
                .map(row -> Logistic.Case.of(
                        verdict.weigh(odds, row.scores()[prefix]).lead(), verdict.chosen() == truth(row), weight(row)))
                .toList());
        return new Exit(
                odds.scale(),
                odds.biases(),
                new RejectRule(Float.NEGATIVE_INFINITY, Float.NEGATIVE_INFINITY, (float) right.first(), (float)
                        right.second()));
    }
}
