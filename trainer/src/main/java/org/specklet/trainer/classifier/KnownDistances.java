package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.specklet.core.math.Rows;
import org.specklet.core.model.Scoring;
import org.specklet.trainer.math.Draws;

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
    record Measured(int row, float[] withoutItself, float[] withoutSpecimen, float withoutSham) {
        /** With only itself hidden, and what little effect groups have. That never exceeds hiding its specimen. */
        float[] atFullDensity(float groupEffect) {
            float[] distances = withoutSpecimen.clone();
            for (int prefix = 0; prefix < distances.length; prefix++) {
                distances[prefix] = Math.min(distances[prefix], Math.max(1, groupEffect) * withoutItself[prefix]);
            }
            return distances;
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

    /** The scoring's whitener must not have seen the held rows. {@code prototypeRows} names the row of each of its prototypes. */
    List<Measured> measure(Scoring scoring, int[] prototypeRows, int[] held) {
        int[] units = Arrays.stream(prototypeRows).map(fit.rows()::unit).toArray();
        int prefixes = scoring.prefixes().length;
        return HeldRow.each(scoring, held, fit.features().live(held), (row, features, pass) -> {
            int unit = fit.rows().unit(row);
            float[] withoutItself = new float[prefixes];
            float[] withoutSpecimen = new float[prefixes];
            for (int prefix = 0; prefix < prefixes; prefix++) {
                pass.moveTo(prefix, features);
                withoutItself[prefix] = pass.distanceAmong(i -> prototypeRows[i] != row);
                withoutSpecimen[prefix] = pass.distanceAmong(i -> units[i] != unit);
            }
            return new Measured(
                    row, withoutItself, withoutSpecimen, pass.distanceAmong(i -> sham[prototypeRows[i]] != sham[row]));
        });
    }

    /** The distances of each row after each prefix. Learnt masks draw together the rows that they have seen, so later rounds are scaled up to the first. */
    static Map<Integer, float[]> byRow(List<List<Measured>> rounds, boolean masksLearnt) {
        List<Measured> all = rounds.stream().flatMap(List::stream).toList();
        float groupEffect = quantile(all, row -> last(row.withoutSpecimen()), SHORTER_SHARE)
                / quantile(all, Measured::withoutSham, SHORTER_SHARE);
        Function<Measured, float[]> fair =
                row -> groupEffect > GROUPS_MATTER ? row.withoutSpecimen().clone() : row.atFullDensity(groupEffect);
        float honest = quantile(rounds.get(0), row -> last(fair.apply(row)), FARTHER_SHARE);
        Map<Integer, float[]> byRow = new HashMap<>();
        for (List<Measured> round : rounds) {
            float flattery = masksLearnt
                    ? Math.max(1, honest / quantile(round, row -> last(fair.apply(row)), FARTHER_SHARE))
                    : 1;
            for (Measured measured : round) {
                float[] distances = fair.apply(measured);
                Rows.scale(distances, flattery, distances);
                byRow.put(measured.row(), distances);
            }
        }
        return byRow;
    }

    private static float last(float[] byPrefix) {
        return byPrefix[byPrefix.length - 1];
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
