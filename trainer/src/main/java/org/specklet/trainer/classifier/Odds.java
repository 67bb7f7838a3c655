package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.List;
import org.specklet.core.math.Rows;
import org.specklet.core.model.Exit;
import org.specklet.core.model.RejectRule;
import org.specklet.core.model.Stakes;
import org.specklet.core.model.Verdict;
import org.specklet.trainer.validation.Logistic;

/** Turns the scores of held-out rows into log odds and confidence, as if every class were equally common. */
final class Odds {
    private final LabelledRows rows;
    private final List<HeldRow> held;
    private final double[] weights;

    /** For each class, the log of how much rarer it is than the others. */
    private final float[] rarities;

    /** {@code held} must not be empty. */
    Odds(LabelledRows rows, List<HeldRow> held) {
        this.rows = rows;
        this.held = held;
        int[][] judges = rows.byClass(held.stream().mapToInt(HeldRow::row).toArray());
        long judged =
                Arrays.stream(judges).filter(ofClass -> ofClass.length > 0).count();
        weights = Arrays.stream(judges)
                .mapToDouble(ofClass -> (double) held.size() / judged / ofClass.length)
                .toArray();
        int[][] all = rows.byClass(rows.all());
        rarities = new float[all.length];
        for (int index = 0; index < all.length; index++) {
            // A class that no held row speaks for would only ever be pushed down.
            rarities[index] = judges[index].length == 0
                    ? 0
                    : (float) Math.log((double) rows.size() / all.length / all[index].length);
        }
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
    Logistic fit(int prefix) {
        return Logistic.fit(held.stream()
                .map(row -> new Logistic.Case(row.scores()[prefix], rarities, truth(row), weight(row)))
                .toList());
    }

    /** The mean over the classes of the share of their rows that the whole cycle gets wrong, with no costs and no rejects. */
    double error() {
        int last = held.get(0).scores().length - 1;
        Exit exit = uncalibrated(last);
        Verdict verdict = new Verdict(Policy.DEFAULT.stakes(rows.names()));
        return held.stream()
                        .filter(row -> verdict.weigh(exit, row.scores()[last]).chosen() != truth(row))
                        .mapToDouble(this::weight)
                        .sum()
                / held.size();
    }

    private Exit uncalibrated(int prefix) {
        Logistic fit = fit(prefix);
        float[] biases = new float[rarities.length];
        Rows.scale(rarities, (float) fit.second(), biases);
        // Scores that tell nothing may fit a negative scale by chance.
        return new Exit((float) Math.max(fit.first(), Float.MIN_NORMAL), biases, RejectRule.NONE);
    }

    /** An exit whose confidence is fitted to how often a lead proved right. */
    Exit exit(int prefix, Stakes stakes, float maxDistance) {
        Exit odds = uncalibrated(prefix);
        Verdict verdict = new Verdict(stakes);
        Logistic right = Logistic.fit(held.stream()
                .map(row -> Logistic.Case.of(
                        verdict.weigh(odds, row.scores()[prefix]).lead(), verdict.chosen() == truth(row), weight(row)))
                .toList());
        return new Exit(
                odds.scale(),
                odds.biases(),
                new RejectRule(-maxDistance, Float.NEGATIVE_INFINITY, (float) right.first(), (float) right.second()));
    }
}
