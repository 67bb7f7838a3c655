package org.specklet.trainer.classifier;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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

    /** How long a network that has learnt from many rows goes on after drift. */
    private static final int HEALING_DRAWS = 100_000;

    /** Only the first round keeps its scoring, since a device has no room for them all. It holds the prototypes of all rows. */
    private record Round(@Nullable Scoring scoring, List<HeldRow> scored, List<KnownDistances.Measured> distances) {}

    static CrossValidation of(ScoringFit fit, Choice choice, boolean masksLearnt) {
        LabelledRows rows = fit.rows();
        List<Split> splits = rows.splits();
        if (splits.isEmpty()) {
            Scoring scoring = fit.fit(choice, fit.whitener(rows.all()), rows.all(), draws(rows, choice));
            return new CrossValidation(scoring, List.of(), List.of(), new float[fit.prefixes().length][0]);
        }
        int scoredSplits = scoredSplits(fit, choice, masksLearnt);
        int[][] prototypeRows = fit.prototypeRows(choice, rows.all());
        KnownDistances known = new KnownDistances(fit);
        List<Round> rounds = Parallel.map("Cross-validating", splits.size(), fit.progress(), index -> {
            Split split = splits.get(index);
            Whitener whitener = fit.whitener(split.kept());
            Scoring whole = fit.voting(choice, whitener, prototypeRows);
            List<KnownDistances.Measured> distances = known.measure(whole, Draws.joined(prototypeRows), split.held());
            if (index >= scoredSplits) {
                return new Round(null, List.of(), distances);
            }
            Scoring kept = fit.fit(choice, whitener, split.kept(), draws(rows, choice));
            return new Round(index == 0 ? whole.with(kept.scorer()) : null, fit.judge(kept, split.held()), distances);
        });
        Map<Integer, float[]> distances =
                KnownDistances.byRow(rounds.stream().map(Round::distances).toList(), masksLearnt);
        float[][] byPrefix = Rows.transpose(distances.values().toArray(float[][]::new));
        Arrays.stream(byPrefix).forEach(Arrays::sort);
        return new CrossValidation(
                revised(fit, choice, requireNonNull(rounds.get(0).scoring())),
                scored(rounds, distances).toList(),
                scored(masksLearnt ? rounds.subList(0, 1) : rounds, distances)
                        .filter(row -> rows.validates(row.row()))
                        .toList(),
                byPrefix);
    }

    private static int draws(LabelledRows rows, Choice choice) {
        return choice instanceof Choice.Learning learning && learning.start() != null
                ? HEALING_DRAWS
                : NetworkTrainer.draws(rows.size());
    }

    /**
     * Learnt masks flatter every split but the first, and a device has no time to train a network for each. But a scarce
     * class needs all its rows.
     */
    private static int scoredSplits(ScoringFit fit, Choice choice, boolean masksLearnt) {
        LabelledRows rows = fit.rows();
        boolean scarce =
                Arrays.stream(rows.byClass(rows.splits().get(0).held())).anyMatch(held -> held.length < ENOUGH_JUDGES);
        boolean affordable = choice instanceof Choice.Voting || fit.features() instanceof MeasuredFeatures;
        return scarce || (affordable && !masksLearnt) ? rows.splits().size() : 1;
    }

    private static Stream<HeldRow> scored(List<Round> rounds, Map<Integer, float[]> distances) {
        return rounds.stream()
                .flatMap(round -> round.scored().stream())
                .map(row -> new HeldRow(row.row(), row.scores(), requireNonNull(distances.get(row.row()))));
    }

    /** The first round's network goes on to learn from all rows, unless they are so many that it has no need. */
    private static Scoring revised(ScoringFit fit, Choice choice, Scoring first) {
        LabelledRows rows = fit.rows();
        if (choice instanceof Choice.Learning learning
                && learning.start() == null
                && rows.size() < NetworkTrainer.MANY_ROWS
                && first.scorer() instanceof Scorer.Perceptron network) {
            return first.with(fit.networkTrainer(learning, first.whitener())
                    .train(rows.all(), draws(rows, choice) / REVISION_ONE_IN, network));
        }
        return first;
    }
}
