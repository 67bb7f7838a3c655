package org.specklet.app.gate;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.config.Key;
import org.specklet.core.model.Bits;
import org.specklet.core.model.Decision;
import org.specklet.core.model.Labels;

/**
 * One {@code [[output]]} table, checked.
 *
 * @param labels as the user typed them; empty for the one bit of a model that has no more
 * @param passOnly whether the pin must be low whenever any object but a named one is at the gate
 * @param delayNanos from an object's arrival to the gate; 0 to act at the result
 * @param pulseNanos 0 to hold the level until the next result
 */
public record GateRule(
        Config table,
        int pin,
        List<String> labels,
        boolean passOnly,
        long delayNanos,
        long pulseNanos,
        DeviceKeys.NoLabel noLabel) {
    private static final int MAX_LISTED = 20;

    public static List<GateRule> all(Config config) {
        return config.each(DeviceKeys.OUTPUT).stream().map(GateRule::of).toList();
    }

    private static GateRule of(Config table) {
        boolean passOnly = table.has(DeviceKeys.OUTPUT_PASS);
        if (passOnly) {
            requireSafePass(table);
        }
        return new GateRule(
                table,
                table.get(DeviceKeys.OUTPUT_PIN),
                requireNonNullElse(table.find(labelKey(passOnly)), List.of()),
                passOnly,
                table.nanos(DeviceKeys.OUTPUT_DELAY_MS),
                table.nanos(DeviceKeys.OUTPUT_PULSE_MS),
                table.get(DeviceKeys.OUTPUT_NO_LABEL));
    }

    private static void requireSafePass(Config table) {
        if (table.has(DeviceKeys.OUTPUT_LABEL)) {
            throw table.error(DeviceKeys.OUTPUT_PASS, "stands beside output.label. Keep one of the two.");
        }
        if (table.get(DeviceKeys.OUTPUT_NO_LABEL) != DeviceKeys.NoLabel.LOW) {
            throw table.error(DeviceKeys.OUTPUT_NO_LABEL, "would let an object with no label pass. Remove it.");
        }
        if (!table.has(DeviceKeys.OUTPUT_PULSE_MS)) {
            throw table.error(
                    DeviceKeys.OUTPUT_PASS,
                    "needs output.pulse_ms, the time that one object takes to go through the gate.");
        }
    }

    private static Key<List<String>> labelKey(boolean passOnly) {
        return passOnly ? DeviceKeys.OUTPUT_PASS : DeviceKeys.OUTPUT_LABEL;
    }

    /** The classes or bits that drive the pin high. Refuses a model that lacks one of them. */
    public int[] indicesIn(Decision decision) {
        List<String> names = decision.names();
        if (labels.isEmpty() && decision instanceof Bits && names.size() == 1) {
            return new int[] {0};
        }
        return table.get(labelKey(passOnly)).stream()
                .flatMap(label -> meanings(label, names).stream())
                .mapToInt(names::indexOf)
                .toArray();
    }

    private List<String> meanings(String label, List<String> names) {
        List<String> meant = Labels.matching(label, names);
        if (meant.isEmpty()) {
            throw table.error(
                    labelKey(passOnly),
                    "is \"" + label + "\", which the model never gives. It gives "
                            + names.stream().limit(MAX_LISTED).collect(joining(", ")) + ".");
        }
        return meant;
    }
}
