package org.specklet.cli.classifier;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.cli.report.Rejects;
import org.specklet.cli.report.TriedRows;
import org.specklet.core.model.Validation;

/**
 * What {@code evaluate} prints.
 *
 * @param exposures the mean that a result took
 * @param baseline NaN if there is none, like {@code fieldCorrelation}
 */
record Score(
        String model,
        String origin,
        Validation validation,
        TriedRows rows,
        double exposures,
        double baseline,
        float fieldCorrelation,
        boolean drifted) {
    private static final int MAX_PRINTED_CLASSES = 40;
    private static final int MAX_HEADING_CHARACTERS = 4;

    Map<String, Object> fields() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("model", model);
        fields.put("origin", origin);
        fields.put("rows", validation.rows());
        fields.put("correct", validation.correct());
        fields.put("rejects", validation.rejected());
        Map<String, Integer> reasons = new LinkedHashMap<>();
        Rejects.byReason(validation).forEach((reason, count) -> reasons.put(reason.wireName(), count));
        fields.put("reject_reasons", reasons);
        fields.put("accuracy", validation.accuracy());
        fields.put("interval", validation.interval());
        fields.put("exposures", exposures);
        if (!Double.isNaN(baseline)) {
            fields.put("baseline", baseline);
        }
        if (!Float.isNaN(fieldCorrelation)) {
            fields.put("field_correlation", fieldCorrelation);
            fields.put("drifted", drifted);
        }
        fields.put("classes", validation.classes());
        fields.put("confusion", validation.confusionRows());
        fields.put("wrong", validation.misses().stream().map(this::fieldsOf).toList());
        return fields;
    }

    private Map<String, @Nullable Object> fieldsOf(Validation.Miss miss) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("row", miss.row() + 1);
        fields.put("name", rows.nameOf().apply(miss.row()));
        fields.put("truth", miss.truth());
        fields.put("label", miss.given());
        if (miss.reason() != null) {
            fields.put("reason", miss.reason().wireName());
        }
        return fields;
    }

    String text() {
        StringBuilder text = new StringBuilder("Accuracy " + origin + ": " + validation.describe());
        if (validation.rejected() > 0) {
            text.append("\nRejected: ").append(Rejects.describe(validation));
        }
        text.append(String.format(Locale.ROOT, "\nA result takes %.1f exposures on average", exposures));
        if (!Double.isNaN(baseline)) {
            text.append(String.format(
                    Locale.ROOT, "\nA digital nearest neighbour, with no optics: %.1f%%", 100 * baseline));
        }
        int classes = validation.classes().size();
        return classes == 0 || classes > MAX_PRINTED_CLASSES ? text.toString() : text + "\n\n" + matrix();
    }

    /** Words would make the columns too wide, so then the classes are numbered. */
    private String matrix() {
        List<String> names = validation.classes().stream()
                .map(name -> name.replaceAll("\\p{Cc}", "?"))
                .toList();
        boolean numbered = names.stream().anyMatch(name -> name.length() > MAX_HEADING_CHARACTERS);
        List<String> headings = numbered
                ? IntStream.rangeClosed(1, names.size())
                        .mapToObj(number -> "#" + number)
                        .toList()
                : names;
        int digits = String.valueOf(Arrays.stream(validation.confusion()).max().orElseThrow())
                .length();
        String cell = "%" + (1 + headings.stream().mapToInt(String::length).reduce(digits, Math::max)) + "s";
        String side = "%" + names.stream().mapToInt(String::length).reduce(1, Math::max) + "s" + (numbered ? cell : "")
                + " |";
        StringBuilder text =
                new StringBuilder("True class down, label given across:\n").append(String.format(side, "", ""));
        headings.forEach(heading -> text.append(String.format(cell, heading)));
        text.append(" | no label");
        for (int truth = 0; truth < names.size(); truth++) {
            text.append('\n').append(String.format(side, names.get(truth), headings.get(truth)));
            for (int given = 0; given < names.size(); given++) {
                text.append(String.format(cell, validation.count(truth, given)));
            }
            text.append(" | ").append(validation.count(truth, names.size()));
        }
        return text.toString();
    }
}
