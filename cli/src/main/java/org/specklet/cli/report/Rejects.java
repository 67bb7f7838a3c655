package org.specklet.cli.report;

import static java.util.stream.Collectors.joining;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Reason;
import org.specklet.core.model.Validation;

/** Why rows got no label, in words. */
public final class Rejects {
    private Rejects() {}

    /** How many rows each reason turned away. */
    public static Map<Reason, Integer> byReason(Validation validation) {
        Map<Reason, Integer> counts = new EnumMap<>(Reason.class);
        validation.misses().stream()
                .map(Validation.Miss::reason)
                .filter(Objects::nonNull)
                .forEach(reason -> counts.merge(reason, 1, Integer::sum));
        return counts;
    }

    public static String describe(Validation validation) {
        Map<Reason, Integer> counts = byReason(validation);
        return counts.isEmpty()
                ? Integer.toString(validation.rejected())
                : counts.entrySet().stream()
                        .map(count -> count.getValue() + " " + explain(count.getKey()))
                        .collect(joining(", "));
    }

    static String explain(@Nullable Reason reason) {
        if (reason == null) {
            return "rejected";
        }
        return switch (reason) {
            case UNKNOWN_INPUT -> "unlike every class (unknown_input)";
            case AMBIGUOUS -> "between two classes (ambiguous)";
            case NOISE_MARGIN -> "too near a threshold (noise_margin)";
            case SATURATED -> "too bright for a detector (saturated)";
            default -> reason.wireName();
        };
    }
}
