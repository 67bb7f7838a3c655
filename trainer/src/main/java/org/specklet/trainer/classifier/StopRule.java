package org.specklet.trainer.classifier;

import java.util.List;
import java.util.stream.IntStream;
import org.specklet.core.model.Exit;
import org.specklet.core.model.Stakes;
import org.specklet.core.model.Verdict;
import org.specklet.trainer.validation.Logistic;

/**
 * Finds when a cycle may end early: once the remaining masks would seldom change the label, and the input lies as near to
 * the prototypes as known ones do and strangers do not.
 */
final class StopRule {
    /** With fewer held-out rows, or a scarce class, nobody can tell when a readout is sure. */
    private static final int MIN_JUDGES = 50;

    /** The share of labels that stopping may change. Some changes are for the better. */
    private static final double MAY_CHANGE = 0.006;

    /** A cycle with fewer exposures than this to spare has less to gain, and may change fewer labels in proportion. */
    private static final int LONG_CYCLE = 15;

    /** The risks of a changed label that are tried, from the highest down, each this share of the last. */
    private static final double HIGHEST_RISK = 0.2;

    private static final double RISK_STEP = 0.85;
    private static final double LOWEST_RISK = 1e-4;

    /** The share of strangers that each exit may let out. */
    private static final double STRANGERS_LET_OUT = 0.0025;

    /** The farthest known inputs read on. Their share is this multiple of the reject rate. */
    private static final double FAR_PER_REJECT = 3;

    private final CrossValidation known;
    private final Odds odds;
    private final List<Exit> exits;
    private final Stakes stakes;
    private final Strangers.Seen strangers;
    private final double farShare;
    private final Verdict verdict;
    private final int last;

    /** For each held row, the class that the whole cycle gives. */
    private final int[] finals;

    /** For each earlier exit, the chance that a margin there proves final. */
    private final List<Logistic> lasting;

    private StopRule(
            CrossValidation known,
            Odds odds,
            List<Exit> exits,
            Stakes stakes,
            Strangers.Seen strangers,
            double rejectRate) {
        this.known = known;
        this.odds = odds;
        this.exits = exits;
        this.stakes = stakes;
        this.strangers = strangers;
        farShare = Math.min(0.5, FAR_PER_REJECT * rejectRate);
        verdict = new Verdict(stakes);
        last = exits.size() - 1;
        finals = odds.held().stream().mapToInt(row -> weigh(row, last).chosen()).toArray();
        lasting = IntStream.range(0, last).mapToObj(this::lasting).toList();
    }

    /** The same exits, which stop as early as is safe. With one class there is only the distance, and it needs every mask. */
    static List<Exit> applyTo(
            List<Exit> exits,
            CrossValidation known,
            Odds odds,
            Stakes stakes,
            Strangers.Seen strangers,
            double rejectRate) {
        if (exits.size() == 1
                || stakes.names().size() == 1
                || odds.held().size() < MIN_JUDGES
                || odds.hasScarceClass()) {
            return exits;
        }
        StopRule rule = new StopRule(known, odds, exits, stakes, strangers, rejectRate);
        int[] prefixes = known.scoring().prefixes();
        int exposures = prefixes[prefixes.length - 1] / prefixes[0];
        double worth = Math.min(1, (exposures - 1.0) / LONG_CYCLE);
        double allowed = worth * MAY_CHANGE;
        for (double risk = HIGHEST_RISK; risk > LOWEST_RISK; risk *= RISK_STEP) {
            List<Exit> stopping = rule.exitsAt(risk);
            if (rule.changed(stopping) <= allowed) {
                return stopping;
            }
        }
        return exits;
    }

    private Verdict weigh(HeldRow row, int prefix) {
        return verdict.weigh(exits.get(prefix), row.scores()[prefix]);
    }

    private Logistic lasting(int prefix) {
        return Logistic.fit(IntStream.range(0, finals.length)
                .mapToObj(i -> {
                    HeldRow row = odds.held().get(i);
                    return Logistic.Case.of(
                            weigh(row, prefix).margin(), verdict.chosen() == finals[i], odds.weight(row));
                })
                .toList());
    }

    private List<Exit> exitsAt(double risk) {
        return IntStream.rangeClosed(0, last)
                .mapToObj(prefix -> exitAt(prefix, risk))
                .toList();
    }

    private Exit exitAt(int prefix, double risk) {
        Exit exit = exits.get(prefix);
        if (prefix == last || !(lasting.get(prefix).first() > 0)) {
            return exit;
        }
        float margin = (float) Math.max(
                0,
                (Math.log((1 - risk) / risk) - lasting.get(prefix).second())
                        / lasting.get(prefix).first());
        if (farShare == 0) {
            return exit.stoppingAt(margin, Float.POSITIVE_INFINITY);
        }
        float nearStrangers = strangers.distanceLettingOut(STRANGERS_LET_OUT, prefix, margin);
        float[] distances = known.distances()[prefix];
        float near = Math.min(
                distances[(int) ((1 - farShare) * (distances.length - 1))],
                -exit.rule().minScore());
        return exit.stoppingAt(margin, Math.min(near, nearStrangers));
    }

    /** The share of labels that these exits change, weighed by cost. The count is noisy, so it is averaged with what the fits expect. */
    private double changed(List<Exit> stopping) {
        double changed = 0;
        for (int i = 0; i < finals.length; i++) {
            HeldRow row = odds.held().get(i);
            int prefix = row.exit(stopping, verdict);
            if (prefix < last) {
                double counted = verdict.chosen() == finals[i] ? 0 : Math.exp(stakes.logCosts()[finals[i]]);
                changed += odds.weight(row) * (counted + 1 - lasting.get(prefix).chance(verdict.margin())) / 2;
            }
        }
        return changed / finals.length;
    }
}
