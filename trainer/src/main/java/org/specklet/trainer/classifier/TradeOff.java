package org.specklet.trainer.classifier;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Spread;
import org.specklet.core.math.RowSource;
import org.specklet.core.math.Rows;
import org.specklet.core.model.BestClass;
import org.specklet.core.model.Model;
import org.specklet.core.model.Points;
import org.specklet.core.model.Prototypes;
import org.specklet.core.model.Readout;
import org.specklet.core.model.Scoring;
import org.specklet.core.model.Verdict;
import org.specklet.core.model.Whitener;
import org.specklet.trainer.math.Draws;
import org.specklet.trainer.validation.Split;

/**
 * What a classifier scores with only its first exposures, and what a vote of its prototypes would score with only its first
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
        IntFunction<String> truth = place -> truths.get(rows[place]);
        return new TradeOff(
                byExposures(readout, HeldRow.judge(scoring, features), truth),
                byDetectors(readout, scoring, features, truth));
    }

    static TradeOff ofTraining(ScoringFit fit, Readout readout, List<HeldRow> validating) {
        LabelledRows rows = fit.rows();
        IntFunction<String> truth = row -> rows.names().get(rows.classOf(row));
        Split split = rows.splits().get(0);
        Scoring kept = fit.fit(
                Choice.Voting.usual(fit.prefixes().length), readout.scoring().whitener(), split.kept(), 0);
        int[] held = Draws.some(split.held(), MAX_ROWS, new SplittableRandom(1));
        return new TradeOff(
                byExposures(readout, validating, truth),
                byDetectors(readout, kept, fit.features().live(held), place -> truth.apply(held[place])));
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

    /** {@code truth} takes a place in {@code features}. */
    private static List<Point> byDetectors(
            Readout readout, Scoring whole, float[][] features, IntFunction<String> truth) {
        int detectors = whole.prefixes()[0];
        Prototypes all = whole.prototypes();
        float[][] known = Arrays.stream(all.points().toTable(all.size(), readout.inputs()))
                .map(prototype -> Whitening.undo(whole.whitener(), prototype))
                .toArray(float[][]::new);
        return IntStream.concat(
                        IntStream.iterate(1, count -> count < detectors, count -> 2 * count), IntStream.of(detectors))
                .mapToObj(count -> {
                    int[] used = IntStream.range(0, readout.inputs())
                            .filter(i -> i % detectors < count)
                            .toArray();
                    Whitener whitener = Whitening.restricted(whole.whitener(), used);
                    Prototypes part = new Prototypes(
                            Points.of(
                                    Whitening.apply(whitener, RowSource.of(pick(known, used))),
                                    all.size(),
                                    used.length,
                                    0),
                            all.counts(),
                            all.weights(),
                            all.floor());
                    Scoring vote = new Scoring(
                            new int[] {used.length},
                            whitener,
                            part,
                            Choice.Voting.usual(1).vote());
                    long right = HeldRow.judge(vote, pick(features, used)).stream()
                            .filter(row -> readout.label(
                                            readout.stakes().classOfUnit()[BestClass.best(row.scores()[0])])
                                    .equals(truth.apply(row.row())))
                            .count();
                    return new Point(count, (double) right / features.length);
                })
                .toList();
    }

    private static float[][] pick(float[][] rows, int[] used) {
        return Arrays.stream(rows).map(row -> Rows.pick(row, used)).toArray(float[][]::new);
    }
}
