package org.specklet.trainer.classifier;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import org.specklet.core.model.Scoring;
import org.specklet.trainer.math.Draws;
import org.specklet.trainer.validation.Split;

/**
 * How far a new input of a known class will lie from the prototypes of all rows.
 *
 * <p>Each row is measured without its own specimen. But hiding a large group also thins the prototypes, which would loosen the
 * bound for no reason. So each is measured without as many rows chosen at random too. If that lengthens the distances just
 * as much, the groups do not matter, and a row need hide only itself.
 */
final class KnownDistances {
    /** Groups matter if hiding one's own lengthens the shorter distances by this much more than hiding any other rows. */
    private static final float GROUPS_MATTER = 1.25f;

    private static final double SHORTER_SHARE = 0.25;

    /** The bound rests on the farthest rows, so rounds are compared by this quantile. */
    private static final double FARTHER_SHARE = 0.9;

    private final ScoringFit fit;

    /** For each row, the specimen of some other row of its class. */
    private final int[] sham;

    /** One row's distances by what was hidden from it: after each prefix, or for the sham after the whole cycle. */
    record Measured(float[] withoutItself, float[] withoutSpecimen, float withoutSham) {
        /** Where groups matter little, it is measured with only itself hidden, times their effect. That never exceeds hiding its specimen. */
        float fair(int prefix, float groupEffect) {
            return groupEffect > GROUPS_MATTER
                    ? withoutSpecimen[prefix]
                    : Math.min(withoutSpecimen[prefix], Math.max(1, groupEffect) * withoutItself[prefix]);
        }
    }

    KnownDistances(ScoringFit fit) {
        this.fit = fit;
        LabelledRows rows = fit.rows();
        sham = new int[rows.size()];
        SplittableRandom random = new SplittableRandom(2);
        for (int[] ofClass : rows.byClass(rows.all())) {
            int[] others = Draws.shuffled(ofClass, random);
            for (int i = 0; i < ofClass.length; i++) {
                sham[ofClass[i]] = rows.unit(others[i]);
            }
        }
    }

    /** The held rows of each split. {@code prototypeRows} names the row of each of the scoring's prototypes. */
    List<List<Measured>> measure(Scoring scoring, int[] prototypeRows, List<Split> splits) {
        int[] held = Draws.joined(splits.stream().map(Split::held).toArray(int[][]::new));
        List<Measured> all = measure(scoring, prototypeRows, held);
        List<List<Measured>> bySplit = new ArrayList<>();
        int from = 0;
        for (Split split : splits) {
            bySplit.add(all.subList(from, from + split.held().length));
            from += split.held().length;
        }
        return bySplit;
    }

    private List<Measured> measure(Scoring scoring, int[] prototypeRows, int[] held) {
        int[] units = Arrays.stream(prototypeRows).map(fit.rows()::unit).toArray();
        int prefixes = scoring.prefixes().length;
        return HeldRow.each(scoring, held, fit.features()::live, (row, features, pass) -> {
            int unit = fit.rows().unit(row);
            IntPredicate otherRow = i -> prototypeRows[i] != row;
            IntPredicate otherSpecimen = i -> units[i] != unit;
            float[] withoutItself = new float[prefixes];
            float[] withoutSpecimen = new float[prefixes];
            for (int prefix = 0; prefix < prefixes; prefix++) {
                pass.moveTo(prefix, features);
                withoutItself[prefix] = pass.distanceAmong(otherRow);
                withoutSpecimen[prefix] = pass.distanceAmong(otherSpecimen);
            }
            return new Measured(
                    withoutItself, withoutSpecimen, pass.distanceAmong(i -> sham[prototypeRows[i]] != sham[row]));
        });
    }

    /**
     * For each split's rows, the distances after each prefix.
     *
     * @param flattered whether the masks or the whitener have seen all splits but the first. They draw the rows that they
     *     have seen together, so those splits are then scaled up to the first.
     */
    static List<List<float[]>> fair(List<List<Measured>> splits, boolean flattered) {
        List<Measured> all = splits.stream().flatMap(List::stream).toList();
        int last = all.get(0).withoutItself().length - 1;
        float groupEffect = quantile(all, row -> row.withoutSpecimen()[last], SHORTER_SHARE)
                / quantile(all, Measured::withoutSham, SHORTER_SHARE);
        ToDoubleFunction<Measured> whole = row -> row.fair(last, groupEffect);
        float honest = quantile(splits.get(0), whole, FARTHER_SHARE);
        return splits.stream()
                .map(split -> {
                    float flattery = flattered ? Math.max(1, honest / quantile(split, whole, FARTHER_SHARE)) : 1;
                    return split.stream()
                            .map(row -> scaled(row, groupEffect, flattery))
                            .toList();
                })
                .toList();
    }

    /** It overwrites the row's own array, which spares a device memory. */
    private static float[] scaled(Measured row, float groupEffect, float flattery) {
        float[] distances = row.withoutSpecimen();
        for (int prefix = 0; prefix < distances.length; prefix++) {
            distances[prefix] = flattery * row.fair(prefix, groupEffect);
        }
        return distances;
    }

    private static float quantile(List<Measured> rows, ToDoubleFunction<Measured> distance, double share) {
        return (float) rows.stream()
                .mapToDouble(distance)
                .sorted()
                .skip((long) (share * rows.size()))
                .findFirst()
                .orElseThrow();
    }
}
