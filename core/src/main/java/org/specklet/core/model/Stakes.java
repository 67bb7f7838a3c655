package org.specklet.core.model;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.specklet.core.store.Document;

/**
 * The classes of a readout, and what their user has at stake. A unit is a class as it was trained; renaming may merge
 * several.
 *
 * @param classOfUnit an index into {@code names} for each unit
 * @param logCosts for each unit, the log of what it costs to miss one of its inputs
 * @param minConfidence a less certain result is ambiguous
 */
public record Stakes(List<String> names, int[] classOfUnit, float[] logCosts, float minConfidence) {
    public Stakes {
        names = List.copyOf(names);
        int classes = names.size();
        if (classOfUnit.length == 0
                || logCosts.length != classOfUnit.length
                || Arrays.stream(classOfUnit).anyMatch(index -> index < 0 || index >= classes)) {
            throw new IllegalArgumentException("every unit needs one of the named classes, and a cost");
        }
    }

    /** Classes that get the same name merge. */
    public Stakes renamed(UnaryOperator<String> newName) {
        List<String> newNames = names.stream().map(newName).distinct().sorted().toList();
        int[] newClasses = Arrays.stream(classOfUnit)
                .map(index -> Collections.binarySearch(newNames, newName.apply(names.get(index))))
                .toArray();
        return new Stakes(newNames, newClasses, logCosts, minConfidence);
    }

    Document toDocument() {
        return new Document()
                .putTexts("names", names)
                .put("class_of_unit", classOfUnit)
                .put("log_costs", logCosts)
                .put("min_confidence", minConfidence);
    }

    static Stakes from(Document document) {
        return new Stakes(
                document.texts("names"),
                document.ints("class_of_unit"),
                document.floats("log_costs"),
                document.decimal("min_confidence"));
    }
}
