package org.specklet.trainer.classifier;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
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
    private static final int ROWS_PER_TASK = 256;

    /** Takes one row through a pass, which is ready for it. */
    @FunctionalInterface
    interface Judge<T> {
        T judge(int row, float[] features, ScoringPass pass);
    }

    /** {@code features} holds those of each row. */
    static List<HeldRow> judge(Scoring scoring, int[] rows, float[][] features) {
        return each(scoring, rows, features, (row, ofRow, pass) -> {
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

    /** What a judge makes of each row, on all cores. */
    static <T> List<T> each(Scoring scoring, int[] rows, float[][] features, Judge<T> judge) {
        return IntStream.range(0, (rows.length + ROWS_PER_TASK - 1) / ROWS_PER_TASK)
                .parallel()
                .mapToObj(task -> {
                    ScoringPass pass = new ScoringPass(scoring);
                    List<T> judged = new ArrayList<>();
                    for (int i = task * ROWS_PER_TASK; i < Math.min(rows.length, (task + 1) * ROWS_PER_TASK); i++) {
                        pass.restart();
                        judged.add(judge.judge(rows[i], features[i], pass));
                    }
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
