package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.specklet.core.Progress;
import org.specklet.core.math.RowSource;
import org.specklet.core.model.Points;
import org.specklet.core.model.Prototypes;
import org.specklet.core.model.Scoring;
import org.specklet.core.model.Whitener;
import org.specklet.trainer.math.Draws;

/** Makes a {@link Scoring} from some of the rows, and judges it by others. */
record ScoringFit(
        LabelledRows rows,
        Features features,
        int[] prefixes,
        Function<String, Variation> variations,
        Progress progress) {
    /** These bound a model's size, and the time of a result. Beside a network, prototypes only tell what is unknown. */
    private static final int MAX_VOTERS = 4096;

    private static final int MAX_BESIDE_NETWORK = 2048;

    /** Prefixes grow by an exposure, or by this part of themselves. */
    private static final int PREFIX_GROWTH = 4;

    /** Squared differences below these are noise: once whitened, and as features near 1. */
    private static final float WHITENED_FLOOR = 0.01f;

    private static final float PLAIN_FLOOR = 1e-5f;

    /** Whitened neighbours differ with a variance near 1, to which rounding to this step adds 1%. */
    private static final float COARSEST_STEP = 0.35f;

    /** The numbers of readings after which a readout can decide. */
    static int[] prefixes(int exposures, int detectors) {
        return IntStream.concat(
                        IntStream.iterate(
                                1, count -> count < exposures, count -> count + Math.max(1, count / PREFIX_GROWTH)),
                        IntStream.of(exposures))
                .map(count -> count * detectors)
                .toArray();
    }

    private static float floor(Whitener whitener) {
        return whitener.matrix().length == 0 ? PLAIN_FLOOR : WHITENED_FLOOR;
    }

    /** Without whitening, nothing tells how fine the differences that matter are. */
    private static float coarsestStep(Whitener whitener) {
        return whitener.matrix().length == 0 ? 0 : COARSEST_STEP;
    }

    Whitener whitener(int[] kept) {
        return Whitening.fit(features, kept, NeighbourPairs.among(kept, rows, features));
    }

    /** The prototypes that a choice keeps of these rows, by class. */
    int[][] prototypeRows(Choice choice, int[] kept) {
        int limit = choice instanceof Choice.Voting ? MAX_VOTERS : MAX_BESIDE_NETWORK;
        return Draws.evenly(rows.byClass(kept), limit, new SplittableRandom(1));
    }

    /** A vote of these rows. Any other scorer can take its place. */
    Scoring voting(Choice choice, Whitener whitener, int[][] byClass) {
        int[] chosen = Draws.joined(byClass);
        float step = coarsestStep(whitener);
        Points points =
                Points.of(Whitening.apply(whitener, features.exact().at(chosen)), chosen.length, whitener.size(), step);
        RowSource live = Whitening.apply(
                whitener,
                features.source(Variation.NONE, new SplittableRandom(1)).at(chosen));
        Prototypes prototypes = new Prototypes(
                points,
                Arrays.stream(byClass).mapToInt(ofClass -> ofClass.length).toArray(),
                Crowding.weights(
                        points, step, live, Arrays.stream(chosen).map(rows::kin).toArray()),
                floor(whitener));
        Choice.Voting voting = choice instanceof Choice.Voting tuned ? tuned : Choice.Voting.usual(prefixes.length);
        return new Scoring(prefixes, whitener, prototypes, voting.vote());
    }

    /** {@code draws} is how long a network trains. */
    Scoring fit(Choice choice, Whitener whitener, int[] kept, int draws) {
        Scoring scoring = voting(choice, whitener, prototypeRows(choice, kept));
        return choice instanceof Choice.Learning learning
                ? scoring.with(networkTrainer(learning, whitener).train(kept, draws, learning.start()))
                : scoring;
    }

    NetworkTrainer networkTrainer(Choice.Learning learning, Whitener whitener) {
        return new NetworkTrainer(
                rows,
                features,
                prefixes,
                whitener,
                variations.apply(learning.variation()),
                learning.jitter(),
                progress);
    }

    List<HeldRow> judge(Scoring scoring, int[] held) {
        return HeldRow.judge(scoring, held, features::live);
    }
}
