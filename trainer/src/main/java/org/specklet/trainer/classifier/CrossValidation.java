package org.specklet.trainer.classifier;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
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

    /** With this many specimens, none of them sways a whitener much. */
    private static final int MANY_SPECIMENS = 2000;

    /**
     * Only the first round keeps its scoring, since a device has no room for them all. It holds the prototypes of all rows.
     *
     * @param distances for each split that the round measured
     */
    private record Round(
            @Nullable Scoring scoring, List<HeldRow> scored, List<List<KnownDistances.Measured>> distances) {}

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
        boolean oneRound = scoredSplits == 1 && rows.specimens() >= MANY_SPECIMENS;
        List<Round> rounds = Parallel.map("Cross-validating", oneRound ? 1 : splits.size(), fit.progress(), index -> {
            Split split = splits.get(index);
            Whitener whitener = fit.whitener(split.kept());
            Scoring whole = fit.voting(choice, whitener, prototypeRows);
            List<List<KnownDistances.Measured>> distances =
                    known.measure(whole, Draws.joined(prototypeRows), oneRound ? splits : List.of(split));
            if (index >= scoredSplits) {
                return new Round(null, List.of(), distances);
            }
            Scoring kept = fit.fit(choice, whitener, split.kept(), draws(rows, choice));
            return new Round(index == 0 ? whole.with(kept.scorer()) : null, fit.judge(kept, split.held()), distances);
        });
        List<List<float[]>> distances = KnownDistances.fair(
                rounds.stream().flatMap(round -> round.distances().stream()).toList(), masksLearnt || oneRound);
        float[][] byPrefix =
                Rows.transpose(distances.stream().flatMap(List::stream).toArray(float[][]::new));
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

    /** The rounds' scored rows, each with its distances to the prototypes of all rows. */
    private static Stream<HeldRow> scored(List<Round> rounds, List<List<float[]>> distances) {
        return IntStream.range(0, rounds.size()).boxed().flatMap(round -> {
            List<HeldRow> rows = rounds.get(round).scored();
            return IntStream.range(0, rows.size())
                    .mapToObj(i -> new HeldRow(
                            rows.get(i).row(),
                            rows.get(i).scores(),
                            distances.get(round).get(i)));
        });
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
