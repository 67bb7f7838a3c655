package org.specklet.trainer.classifier;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Progress;
import org.specklet.core.math.Rows;
import org.specklet.core.model.Scorer;
import org.specklet.core.model.Scoring;
import org.specklet.core.model.Whitener;
import org.specklet.trainer.math.Draws;
import org.specklet.trainer.math.Parallel;
import org.specklet.trainer.validation.Split;

/**
 * A scoring made from all rows, and what others like it made of rows that they had not seen.
 *
 * @param scored the rows whose scores calibrate the readout
 * @param validating those of them that nothing has learnt from, not even the masks
 * @param distances for each prefix, how far known inputs lie from the prototypes, in rising order
 */
record CrossValidation(Scoring scoring, List<HeldRow> scored, List<HeldRow> validating, float[][] distances) {
    /** A class with fewer held-out rows in the first split needs those of the others too. */
    private static final int ENOUGH_JUDGES = 10;

    /** A network takes in the held-out rows in this part of a full training. */
private static final int REVISION_ONE_IN = 3;

private static final int DENSITY_ROWS = 600;

    /** The bound rests on the farthest rows, so distances are compared by the farthest one in this many. */
    private static final int FAR_ONE_IN = 8;

    /** How long a network that has learnt from many rows goes on after drift. */
    private static final int HEALING_DRAWS = 200_000;

    private record Round(@Nullable Scoring scoring, List<HeldRow> held) {}

    static CrossValidation of(ScoringFit fit, Choice choice, boolean masksLearnt, Progress progress) {
        LabelledRows rows = fit.rows();
        List<Split> splits = rows.splits();
        if (splits.isEmpty()) {
            Scoring scoring = fit.fit(choice, fit.whitener(rows.all()), rows.all(), draws(rows, choice));
            return new CrossValidation(scoring, List.of(), List.of(), new float[fit.prefixes().length][0]);
        }
        int scoredSplits = scoredSplits(fit, choice, masksLearnt);
        List<Round> rounds = Parallel.map("Cross-validating", splits.size(), progress, index -> {
            int[] kept = splits.get(index).kept();
            Whitener whitener = fit.whitener(kept);
            Scoring scoring = index < scoredSplits
                    ? fit.fit(choice, whitener, kept, draws(rows, choice))
                    : fit.voting(choice, whitener, fit.prototypeRows(choice, kept));
            // A device has no room for the prototypes of every round.
            return new Round(
                    index == 0 ? scoring : null,
                    fit.judge(scoring, splits.get(index).held()));
        });
        Scoring first = requireNonNull(rounds.get(0).scoring());
        Scoring whole = fromAllRows(fit, choice, first);
        return new CrossValidation(
                whole,
                held(rounds, scoredSplits),
                held(rounds, masksLearnt ? 1 : scoredSplits).stream()
                        .filter(row -> rows.validates(row.row()))
                        .toList(),
                distances(rounds, masksLearnt, densityGains(fit, choice, first, whole)));
    }

    static int draws(LabelledRows rows, Choice choice) {
        return choice instanceof Choice.Learning learning && learning.start() != null
                ? HEALING_DRAWS
                : NetworkTrainer.draws(rows.size());
    }

    /**
     * Learnt masks flatter every split but the first, and a device has no time to train a network for each. But a scarce
     * class needs all its rows.
     */
    static int scoredSplits(ScoringFit fit, Choice choice, boolean masksLearnt) {
        LabelledRows rows = fit.rows();
        boolean scarce =
                Arrays.stream(rows.byClass(rows.splits().get(0).held())).anyMatch(held -> held.length < ENOUGH_JUDGES);
        boolean affordable = choice instanceof Choice.Voting || fit.features() instanceof MeasuredFeatures;
        return scarce || (affordable && !masksLearnt) ? rows.splits().size() : 1;
    }

    private static List<HeldRow> held(List<Round> rounds, int count) {
        return rounds.stream()
                .limit(count)
                .flatMap(round -> round.held().stream())
                .toList();
    }

    /** It keeps the first split's whitener, so that its distances are on the scale of the rounds'. */
    private static Scoring fromAllRows(ScoringFit fit, Choice choice, Scoring first) {
        LabelledRows rows = fit.rows();
        if (choice instanceof Choice.Learning learning && first.scorer() instanceof Scorer.Perceptron network) {
            return learning.start() != null || rows.size() >= NetworkTrainer.MANY_ROWS
                    ? first
                    : fit.fit(
                            new Choice.Learning(learning.jitter(), learning.variation(), network),
                            first.whitener(),
                            rows.all(),
                            draws(rows, choice) / REVISION_ONE_IN);
        }
        return fit.fit(choice, first.whitener(), rows.all(), 0);
    }

    /**
     * For each prefix, how much nearer an input lies to all prototypes than to those of a round, which may be only half
     * where large groups are held out. It is measured by thinning the round's by the same share again.
     */
    private static float[] densityGains(ScoringFit fit, Choice choice, Scoring first, Scoring whole) {
        Split split = fit.rows().splits().get(0);
        int[][] thinned = fit.prototypeRows(choice, split.kept());
        for (int index = 0; index < thinned.length; index++) {
            double share = (double) thinned[index].length / whole.prototypes().counts()[index];
            thinned[index] = Arrays.copyOf(thinned[index], (int) Math.ceil(Math.min(1, share) * thinned[index].length));
        }
        int[] judges = Draws.some(split.held(), DENSITY_ROWS, new SplittableRandom(1));
        float[] dense = farDistances(fit.judge(first, judges));
        float[] sparse = farDistances(fit.judge(fit.voting(choice, first.whitener(), thinned), judges));
        for (int prefix = 0; prefix < dense.length; prefix++) {
            dense[prefix] /= sparse[prefix];
        }
        return dense;
    }

    /** For each prefix, the mean distance of the farthest rows. */
    private static float[] farDistances(List<HeldRow> held) {
        float[][] byPrefix =
                Rows.transpose(held.stream().map(HeldRow::distances).toArray(float[][]::new));
        float[] means = new float[byPrefix.length];
        for (int prefix = 0; prefix < means.length; prefix++) {
            means[prefix] = Rows.mean(
                    Rows.pick(byPrefix[prefix], Rows.highest(byPrefix[prefix], 1 + held.size() / FAR_ONE_IN)));
        }
        return means;
    }

    /** Learnt masks draw together the rows that they have seen, so the later rounds are scaled up to the first. */
    private static float[][] distances(List<Round> rounds, boolean masksLearnt, float[] densityGains) {
        float[] honest = farDistances(rounds.get(0).held());
        List<float[]> all = new ArrayList<>();
        for (Round round : rounds) {
            float[] own = masksLearnt ? farDistances(round.held()) : honest;
            for (HeldRow row : round.held()) {
                float[] distances = row.distances().clone();
                for (int prefix = 0; prefix < distances.length; prefix++) {
                    distances[prefix] *= densityGains[prefix] * Math.max(1, honest[prefix] / own[prefix]);
                }
                all.add(distances);
            }
        }
        float[][] byPrefix = Rows.transpose(all.toArray(float[][]::new));
        Arrays.stream(byPrefix).forEach(Arrays::sort);
        return byPrefix;
    }
}
