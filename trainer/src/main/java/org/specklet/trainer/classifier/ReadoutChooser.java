package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.specklet.core.model.Scorer;
import org.specklet.core.model.Scoring;
import org.specklet.core.model.Whitener;
import org.specklet.trainer.validation.Split;

/** Tries the readouts and their tunings on the first split, under fixed masks. They are compared by how well their odds predict. */
final class ReadoutChooser {
    private static final int[] SHARPNESSES = {1, 2, 3, 4, 5};
    private static final float[] JITTERS = {0.1f, 0.3f};

    /** A glance at the network takes this many rows, and a comparison of its tunings at most that many. */
    private static final int GLANCE_DRAWS = 30_000;

    private static final int TUNING_DRAWS = 110_000;

    /** A network that makes this many times the vote's errors at a glance is not trained further. */
    private static final double HOPELESS = 1.6;

    private final ScoringFit fit;
    private final List<Variation> variations;
    private final Split split;
    private final Whitener whitener;
    private final int last;

    /** A choice, and how it did on the held-out rows. */
    record Candidate(Choice choice, double loss, double error) {}

    /** The network is tried with each of the variations. */
    ReadoutChooser(ScoringFit fit, List<Variation> variations) {
        this.fit = fit;
        this.variations = variations;
        split = fit.rows().splits().get(0);
        whitener = fit.whitener(split.kept());
        last = fit.prefixes().length - 1;
    }

    /** The readouts that may win, each at its best tuning, the best first. */
    List<Candidate> contenders(ReadoutKind wanted) {
        if (wanted == ReadoutKind.NETWORK) {
            return List.of(network());
        }
        Candidate vote = vote();
        if (wanted == ReadoutKind.PROTOTYPES
                || network(JITTERS[0], Variation.NONE, GLANCE_DRAWS).error() >= HOPELESS * vote.error()) {
            return List.of(vote);
        }
        return Stream.of(vote, network())
                .sorted(Comparator.comparingDouble(Candidate::loss))
                .toList();
    }

    /** Each prefix gets the sharpness that suits it. */
    private Candidate vote() {
        Scoring scoring = fit.fit(Choice.Voting.usual(last + 1), whitener, split.kept(), 0);
        int[] best = new int[last + 1];
        double[] losses = new double[best.length];
        Arrays.fill(losses, Double.POSITIVE_INFINITY);
        double error = 1;
        for (int sharpness : SHARPNESSES) {
            Odds odds =
                    judge(scoring.with(Choice.Voting.of(sharpness, best.length).vote()));
            for (int prefix = 0; prefix <= last; prefix++) {
                double loss = odds.loss(prefix);
                if (loss < losses[prefix]) {
                    losses[prefix] = loss;
                    best[prefix] = sharpness;
                    error = prefix == last ? odds.error() : error;
                }
            }
        }
        return new Candidate(new Choice.Voting(new Scorer.Vote(best)), losses[last], error);
    }

    /** The variation is chosen first, and then the jitter. */
    private Candidate network() {
        int draws = Math.min(TUNING_DRAWS, NetworkTrainer.draws(fit.rows().size()));
        Candidate varied = best(variations.parallelStream().map(variation -> network(JITTERS[0], variation, draws)));
        Variation variation = fit.variations().apply(varied.choice().variation());
        // More jitter only helps against learning rows by heart, which a short training on many rows cannot show.
        return fit.rows().size() >= NetworkTrainer.MANY_ROWS
                ? varied
                : best(Stream.of(varied, network(JITTERS[1], variation, draws)));
    }

    private static Candidate best(Stream<Candidate> candidates) {
        return candidates.min(Comparator.comparingDouble(Candidate::loss)).orElseThrow();
    }

    private Candidate network(float jitter, Variation variation, int draws) {
        Choice choice = new Choice.Learning(jitter, variation.name(), null);
        Odds odds = judge(fit.fit(choice, whitener, split.kept(), draws));
        return new Candidate(choice, odds.loss(last), odds.error());
    }

    private Odds judge(Scoring scoring) {
        return new Odds(fit.rows(), fit.judge(scoring, split.held()));
    }
}
