package org.specklet.trainer.classifier;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.specklet.core.math.RowSource;
import org.specklet.core.model.Exit;
import org.specklet.core.model.Scoring;
import org.specklet.core.model.ScoringPass;
import org.specklet.core.model.Verdict;

/**
 * What a scoring made of a row that it did not learn from, after each prefix of the cycle.
 *
 * @param scores as [prefix][class]
 * @param distances to the nearest prototype
 */
record HeldRow(int row, float[][] scores, float[] distances) {
    private static final int ROWS_PER_TASK = 128;

    /** Takes one row through a pass, which is ready for it. */
    @FunctionalInterface
    interface Judge<T> {
        T judge(int row, float[] features, ScoringPass pass);
    }

    /** Each row is named by its place in the table. */
    static List<HeldRow> judge(Scoring scoring, float[][] features) {
        return judge(scoring, IntStream.range(0, features.length).toArray(), seed -> RowSource.of(features));
    }

    static List<HeldRow> judge(Scoring scoring, int[] rows, LongFunction<RowSource> live) {
        return each(scoring, rows, live, (row, ofRow, pass) -> {
            float[][] scores = new float[scoring.prefixes().length][scoring.classes()];
            float[] distances = new float[scores.length];
            for (int prefix = 0; prefix < scores.length; prefix++) {
                pass.moveTo(prefix, ofRow);
                pass.score(scores[prefix]);
                distances[prefix] = pass.distance();
            }
            return new HeldRow(row, scores, distances);
        });
    }

    /** What a judge makes of each row, on all cores. {@code live} is as {@link Features#live(long)}. */
    static <T> List<T> each(Scoring scoring, int[] rows, LongFunction<RowSource> live, Judge<T> judge) {
        Queue<ScoringPass> idle = new ConcurrentLinkedQueue<>();
        return IntStream.range(0, (rows.length + ROWS_PER_TASK - 1) / ROWS_PER_TASK)
                .parallel()
                .mapToObj(task -> {
                    ScoringPass pass = Objects.requireNonNullElseGet(idle.poll(), () -> new ScoringPass(scoring));
                    int first = task * ROWS_PER_TASK;
                    RowSource source = live.apply(rows[first]);
                    float[] features = new float[scoring.whitener().size()];
                    List<T> judged = new ArrayList<>();
                    for (int i = first; i < Math.min(rows.length, first + ROWS_PER_TASK); i++) {
                        source.fill(rows[i], features);
                        pass.restart();
                        judged.add(judge.judge(rows[i], features, pass));
                    }
                    idle.add(pass);
                    return judged;
                })
                .flatMap(List::stream)
                .toList();
    }

    /** The exit at which a bench that stops when sure would end this row's cycle. {@code verdict} then holds its outcome. */
    int exit(List<Exit> exits, Verdict verdict) {
        for (int prefix = 0; ; prefix++) {
            Exit exit = exits.get(prefix);
            verdict.weigh(exit, scores[prefix]);
            if (prefix == exits.size() - 1 || (verdict.isClear(exit) && distances[prefix] <= exit.sureDistance())) {
                return prefix;
            }
        }
    }
}
