package org.specklet.trainer.classifier;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Spread;
import org.specklet.core.math.Rows;
import org.specklet.core.model.BestClass;
import org.specklet.core.model.Model;
import org.specklet.core.model.Readout;
import org.specklet.core.model.Scoring;
import org.specklet.core.model.Verdict;
import org.specklet.trainer.math.Draws;
import org.specklet.trainer.validation.Split;

/**
 * What a classifier scores with only its first exposures, and what its nearest prototype would score with only its first
 * detectors. Nothing is rejected.
 */
public record TradeOff(List<Point> byExposures, List<Point> byDetectors) {
    private static final int MAX_ROWS = 600;

    /** The accuracy with this many exposures or detectors. */
    public record Point(int count, double accuracy) {}

    /** Null unless the model has a {@link Readout}. {@code cycles} holds all the readings of each row. */
    public static @Nullable TradeOff of(Model model, List<float[]> cycles, List<String> truths) {
        if (cycles.isEmpty() || !(model.network().decision() instanceof Readout readout)) {
            return null;
        }
        int[] rows = Spread.over(cycles.size(), MAX_ROWS);
        float[][] features = new float[rows.length][readout.inputs()];
        for (int i = 0; i < rows.length; i++) {
            model.network().transform().apply(cycles.get(rows[i]), 1, features[i]);
        }
        Scoring scoring = readout.scoring();
        float[][] known = Arrays.stream(Rows.transpose(scoring.prototypes().features()))
                .map(prototype -> Whitening.undo(scoring.whitener(), prototype))
                .toArray(float[][]::new);
        List<String> labels = Arrays.stream(scoring.prototypes().classes())
                .mapToObj(unit -> readout.label(readout.stakes().classOfUnit()[unit]))
                .toList();
        return new TradeOff(
                byExposures(readout, HeldRow.judge(scoring, rows, features), truths::get),
                byDetectors(scoring.prefixes()[0], known, labels, features, i -> truths.get(rows[i])));
    }

    static TradeOff ofTraining(ScoringFit fit, Readout readout, List<HeldRow> validating) {
        LabelledRows rows = fit.rows();
        IntFunction<String> truth = row -> rows.names().get(rows.classOf(row));
        Split split = rows.splits().get(0);
        int[] kept = Arrays.stream(fit.prototypeRows(Choice.Voting.usual(1), split.kept()))
                .flatMapToInt(Arrays::stream)
                .toArray();
        int[] held = Draws.some(split.held(), MAX_ROWS, new SplittableRandom(1));
        return new TradeOff(
                byExposures(readout, validating, truth),
                byDetectors(
                        fit.prefixes()[0],
                        fit.features().exact(kept),
                        Arrays.stream(kept).mapToObj(truth).toList(),
                        fit.features().live(held),
                        i -> truth.apply(held[i])));
    }

    private static List<Point> byExposures(Readout readout, List<HeldRow> rows, IntFunction<String> truth) {
        int[] prefixes = readout.scoring().prefixes();
        Verdict verdict = new Verdict(readout.stakes());
        List<Point> points = new ArrayList<>();
        for (int prefix = 0; prefix < prefixes.length; prefix++) {
            int right = 0;
            for (HeldRow row : rows) {
                int chosen = verdict.weigh(readout.exits().get(prefix), row.scores()[prefix])
                        .chosen();
                right += readout.label(chosen).equals(truth.apply(row.row())) ? 1 : 0;
            }
            points.add(new Point(prefixes[prefix] / prefixes[0], (double) right / rows.size()));
        }
        return points;
    }

    private static List<Point> byDetectors(
            int detectors, float[][] known, List<String> labels, float[][] queries, IntFunction<String> truth) {
        LabelledRows rows =
                LabelledRows.of(labels, IntStream.range(0, known.length).boxed().toList());
        return IntStream.concat(
                        IntStream.iterate(1, count -> count < detectors, count -> 2 * count), IntStream.of(detectors))
                .mapToObj(count -> {
                    int[] used = IntStream.range(0, known[0].length)
                            .filter(i -> i % detectors < count)
                            .toArray();
                    Features features = MeasuredFeatures.of(readings(known, used), count, null);
                    ScoringFit fit = new ScoringFit(rows, features, new int[] {used.length}, name -> Variation.NONE);
                    Scoring scoring = fit.fit(Choice.Voting.usual(1), fit.whitener(rows.all()), rows.all(), 0);
                    float[][] asked = Arrays.stream(readings(queries, used))
                            .map(features::of)
                            .toArray(float[][]::new);
                    long right = HeldRow.judge(
                                    scoring, IntStream.range(0, asked.length).toArray(), asked)
                            .stream()
                            .filter(row -> rows.names()
                                    .get(BestClass.best(row.scores()[0]))
                                    .equals(truth.apply(row.row())))
                            .count();
                    return new Point(count, (double) right / asked.length);
                })
                .toList();
    }

    /** The readings behind some of the features. */
    private static float[][] readings(float[][] features, int[] used) {
        float[][] readings =
                Arrays.stream(features).map(row -> Rows.pick(row, used)).toArray(float[][]::new);
        Arrays.stream(readings).forEach(row -> Rows.multiply(row, row, row));
        return readings;
    }
}
