package org.specklet.trainer.validation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Reason;
import org.specklet.core.model.BestClass;
import org.specklet.core.model.RejectRule;
import org.specklet.core.model.Validation;

/** What a decision made of one held-out row, before any reject rule. */
public record Trial(int row, String truth, String best, float score, float lead) {
    /** {@code values} are those of the last layer. */
    public static Trial of(BestClass decision, float[] values, int row, String truth) {
        float[] scores = new float[decision.names().size()];
        decision.pool(values, scores);
        int best = BestClass.best(scores);
        return new Trial(row, truth, decision.label(best), scores[best], decision.lead(scores, best));
    }

    public boolean correct() {
        return truth.equals(best);
    }

    /** The label that the device would give; null for a reject. */
    public @Nullable String label(RejectRule rule) {
        return rule.reason(score, lead) == null ? best : null;
    }

    /** Scores trials as the device would: a reject counts as wrong. */
    public static Validation validation(List<Trial> trials, RejectRule rule) {
        List<@Nullable String> given = new ArrayList<>();
        trials.forEach(trial -> given.add(trial.label(rule)));
        Map<Integer, @Nullable Reason> reasons = new HashMap<>();
        trials.forEach(trial -> reasons.put(trial.row(), rule.reason(trial.score(), trial.lead())));
        return Validation.of(
                        trials.stream().map(Trial::truth).toList(),
                        given,
                        index -> trials.get(index).row())
                .withReasons(reasons::get);
    }
}
