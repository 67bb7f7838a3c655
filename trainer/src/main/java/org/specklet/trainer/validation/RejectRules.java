package org.specklet.trainer.validation;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.specklet.core.model.RejectRule;
import org.specklet.core.pattern.Pattern;

/** Fits the bound on unknown inputs, and the confidence, to held-out rows. */
public final class RejectRules {
    private static final double FALSE_REJECT_SHARE = 0.005;
    private static final double STRANGERS_LET_IN = 0.02;

    private static final int STRANGERS = 100;

    private RejectRules() {}

    /** Random patterns, which belong to no class. */
    public static List<Pattern> strangers(int inputs) {
        return strangers(inputs, STRANGERS);
    }

    public static List<Pattern> strangers(int inputs, int count) {
        // A seed of its own: users' random patterns must not be among these.
        SplittableRandom random = new SplittableRandom(0x57a49e25L);
        return Stream.generate(() -> Pattern.random(inputs, random))
                .limit(count)
                .toList();
    }

    /**
     * Gives a rule that rejects about one good input in 200, and ties.
     *
     * @param strangerScores the best scores of inputs that belong to no class, such as random patterns; may be empty
     */
    public static RejectRule fit(List<Trial> trials, double[] strangerScores) {
        float minScore = (float) minScore(trials, strangerScores);
        if (trials.isEmpty()) {
            return new RejectRule(minScore, 0, 1, 0);
        }
        Logistic right = Logistic.fit(trials.stream()
                .map(trial -> Logistic.Case.of(trial.lead() > 0 ? trial.lead() : 0, trial.correct(), 1))
                .toList());
        return new RejectRule(minScore, 0, (float) right.first(), (float) right.second());
    }

    private static double minScore(List<Trial> trials, double[] strangerScores) {
        double[] strangers = Arrays.stream(strangerScores).sorted().toArray();
        double aboveStrangers = strangers.length == 0
                ? Double.NEGATIVE_INFINITY
                : strangers[(int) ((1 - STRANGERS_LET_IN) * (strangers.length - 1))];
        double[] shortfalls = trials.stream()
                .mapToDouble(trial -> -trial.score())
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        if (shortfalls.length < Tail.MIN_VALUES) {
            return Arrays.stream(shortfalls).allMatch(shortfall -> aboveStrangers < -shortfall)
                    ? aboveStrangers
                    : Double.NEGATIVE_INFINITY;
        }
        double bound = -Tail.bound(shortfalls, FALSE_REJECT_SHARE);
        return strangers.length > 0 && aboveStrangers < bound ? (bound + aboveStrangers) / 2 : bound;
    }
}
