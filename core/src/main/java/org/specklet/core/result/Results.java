package org.specklet.core.result;

import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import org.specklet.core.model.BestClass;
import org.specklet.core.model.Bits;
import org.specklet.core.model.Classification;
import org.specklet.core.model.Model;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.Setup;

/** Makes the result of a cycle. A live run and a replay share this, so that they agree to the letter. */
public final class Results {
    private Results() {}

    /** {@code classification} is ignored if the cycle's label is withheld. */
    public static Result of(Setup setup, Model model, Cycle cycle, Classification classification) {
        boolean withheld = cycle.withheld() != null;
        String label = withheld ? null : classification.label();
        return new Result(
                setup.device(),
                setup.epoch(),
                cycle.seq(),
                Instant.ofEpochMilli(cycle.epochMillis()),
                model.id(),
                label,
                withheld ? 0 : classification.confidence(),
                exposures(setup, model, cycle, classification),
                withheld ? cycle.withheld() : classification.reason(),
                cycle.detail(),
                withheld ? List.of() : matches(classification),
                label == null ? Map.of() : outputs(classification),
                // Gates fired for the model that ran, and say nothing of another.
                model.equals(setup.model()) ? cycle.gates() : List.of(),
                setup.simulated());
    }

    private static @Nullable Integer exposures(Setup setup, Model model, Cycle cycle, Classification classification) {
        // Results gained both fields in one release, and an older run replays as it was printed.
        if (setup.epoch() == null && setup.ranWith(model)) {
            return null;
        }
        return cycle.withheld() != null
                ? setup.plan().exposuresIn(cycle.readings().length)
                : model.plan().exposuresIn(classification.readings());
    }

    private static List<Result.Match> matches(Classification classification) {
        if (!(classification.decision() instanceof BestClass best) || best.matches() == 0) {
            return List.of();
        }
        float[] scores = classification.scores();
        Comparator<Integer> worstFirst =
                Comparator.<Integer>comparingDouble(index -> scores[index]).thenComparing(Comparator.reverseOrder());
        PriorityQueue<Integer> top = new PriorityQueue<>(worstFirst);
        for (int index = 0; index < scores.length; index++) {
            if (top.size() < best.matches() || scores[index] > scores[top.element()]) {
                top.add(index);
            }
            if (top.size() > best.matches()) {
                top.remove();
            }
        }
        return top.stream()
                .sorted(worstFirst.reversed())
                .filter(index -> Float.isFinite(scores[index]))
                .map(index -> new Result.Match(best.names().get(index), scores[index]))
                .toList();
    }

    private static Map<String, Integer> outputs(Classification classification) {
        Map<String, Integer> outputs = new LinkedHashMap<>();
        if (classification.decision() instanceof Bits bits) {
            for (int bit = 0; bit < bits.names().size(); bit++) {
                outputs.put(bits.names().get(bit), bits.isSet(classification.outcome(), bit) ? 1 : 0);
            }
        }
        return outputs;
    }
}
