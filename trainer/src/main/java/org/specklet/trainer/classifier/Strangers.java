package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.specklet.core.math.RowSource;
import org.specklet.core.math.Rows;
import org.specklet.core.model.Exit;
import org.specklet.core.model.Scoring;
import org.specklet.core.model.Stakes;
import org.specklet.core.model.Verdict;
import org.specklet.trainer.math.Draws;
import org.specklet.trainer.validation.RejectRules;

/**
 * Inputs of no class, which a readout should turn away. Their features are made one at a time, since a device that heals
 * has little room.
 *
 * @param live as {@link Features#live(long)}, for rows below {@code count}
 */
record Strangers(int count, LongFunction<RowSource> live) {
    static final Strangers NONE = of(new float[0][]);

    private static final int MADE_UP = 2000;

    /** For each prefix, how far each stranger's best class is ahead, and minus its distance from the prototypes. */
    record Seen(float[][] margins, float[][] nearness) {
        /** In rising order. */
        float[] distances(int prefix) {
            float[] distances = new float[nearness[prefix].length];
            Rows.scale(nearness[prefix], -1, distances);
            Arrays.sort(distances);
            return distances;
        }

        /** The distance within which only this share of the strangers lie, of those that are ahead by more than a margin. */
        float distanceLettingOut(double share, int prefix, float margin) {
            int wanted = (int) (share * margins[prefix].length) + 1;
            int[] nearest = Rows.highest(nearness[prefix], wanted, stranger -> margins[prefix][stranger] > margin);
            float[] found = Rows.pick(nearness[prefix], nearest);
            Arrays.sort(found);
            return found.length < wanted ? Float.POSITIVE_INFINITY : -found[0];
        }
    }

    static Strangers of(float[][] features) {
        return new Strangers(features.length, seed -> RowSource.of(features));
    }

    /** Random patterns, if the specimens are patterns too. */
    static Strangers random(Specimens like, Projection projection) {
        if (!(like instanceof PatternSpecimens patterns)) {
            return NONE;
        }
        Specimens random = PatternSpecimens.of(RejectRules.strangers(like.cells(), MADE_UP), patterns.objects());
        return new Strangers(MADE_UP, new PredictedFeatures(random, projection)::live);
    }

    /** Strangers for any kind of row: each feature comes from a different one. */
    static Strangers mixed(Features features, int[] all) {
        SplittableRandom random = new SplittableRandom(1);
        float[][] rows = features.live(Draws.some(all, MADE_UP, random));
        return new Strangers(MADE_UP, seed -> {
            SplittableRandom mixer = new SplittableRandom(seed);
            return (stranger, mixed) -> {
                for (int feature = 0; feature < mixed.length; feature++) {
                    mixed[feature] = rows[mixer.nextInt(rows.length)][feature];
                }
            };
        });
    }

    Seen seenBy(Scoring scoring, List<Exit> exits, Stakes stakes) {
        Seen seen = new Seen(new float[exits.size()][count], new float[exits.size()][count]);
        HeldRow.each(scoring, all(), live, (stranger, features, pass) -> {
            Verdict verdict = new Verdict(stakes);
            float[] scores = new float[scoring.classes()];
            for (int prefix = 0; prefix < exits.size(); prefix++) {
                pass.moveTo(prefix, features);
                pass.score(scores);
                seen.margins[prefix][stranger] =
                        verdict.weigh(exits.get(prefix), scores).margin();
                seen.nearness[prefix][stranger] = -pass.distance();
            }
            return seen;
        });
        return seen;
    }

    List<HeldRow> judgedBy(Scoring scoring) {
        return HeldRow.judge(scoring, all(), live);
    }

    private int[] all() {
        return IntStream.range(0, count).toArray();
    }
}
