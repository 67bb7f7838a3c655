package org.specklet.cli.report;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.specklet.cli.plot.Chart;
import org.specklet.core.model.Validation;

/** A validation class by class: each one's recall, and the confusion matrix. */
final class ClassTables {
    /** In italics, so that no class's name can pass for it. */
    static final String NO_LABEL = "<i>no label</i>";

    private static final int MAX_MATRIX_CLASSES = 64;
    private static final int MAX_UPRIGHT_CHARACTERS = 3;
    private static final int MAX_CONFUSIONS = 3;
    private static final double MANY = 0.2;

    private final Validation validation;
    private final List<String> classes;

    ClassTables(Validation validation) {
        this.validation = validation;
        classes = validation.classes();
    }

    /** The worst class comes first. */
    String recall() {
        if (classes.isEmpty()) {
            return "";
        }
        return "<h2>By class</h2>\n<div class=\"scroll\"><table class=\"list\"><tr><th>Class<th class=\"n\">Rows<th class=\"n\">Right<th>The others got\n"
                + IntStream.range(0, classes.size())
                        .filter(truth -> validation.rowsOf(truth) > 0)
                        .boxed()
                        .sorted(Comparator.comparingDouble(validation::recall))
                        .map(truth -> String.format(
                                Locale.ROOT,
                                "<tr><td>%s<td class=\"n\">%d<td class=\"n\">%.1f%%<td>%s\n",
                                name(truth),
                                validation.rowsOf(truth),
                                100 * validation.recall(truth),
                                confusions(truth)))
                        .collect(joining())
                + "</table></div>\n";
    }

    private String confusions(int truth) {
        List<String> all = IntStream.rangeClosed(0, classes.size())
                .filter(given -> given != truth && validation.count(truth, given) > 0)
                .boxed()
                .sorted(Comparator.comparingInt(given -> -validation.count(truth, given)))
                .map(given -> name(given) + " (" + validation.count(truth, given) + ")")
                .toList();
        return all.stream().limit(MAX_CONFUSIONS).collect(joining(", "))
                + (all.size() > MAX_CONFUSIONS ? ", and others" : "");
    }

    String matrix() {
        if (classes.isEmpty() || classes.size() > MAX_MATRIX_CLASSES) {
            return "";
        }
        boolean turned = classes.stream().anyMatch(name -> name.length() > MAX_UPRIGHT_CHARACTERS);
        StringBuilder html = new StringBuilder(
                "<h2>Confusion matrix</h2>\n<p>True classes run down, and the labels that they got run across.</p>\n"
                        + "<div class=\"scroll\"><table class=\"matrix\"><thead><tr><th>");
        for (int given = 0; given <= classes.size(); given++) {
            html.append(turned ? "<th><span class=\"turned\">" : "<th><span>")
                    .append(name(given))
                    .append("</span>");
        }
        html.append("\n<tbody>");
        for (int truth = 0; truth < classes.size(); truth++) {
            html.append("<tr><th>").append(name(truth));
            for (int given = 0; given <= classes.size(); given++) {
                html.append(cell(truth, given));
            }
            html.append('\n');
        }
        return html.append("</table></div>\n").toString();
    }

    private String cell(int truth, int given) {
        int rows = validation.count(truth, given);
        String kind = (truth == given ? "right" : "wrong") + (rows > MANY * validation.rowsOf(truth) ? " many" : "");
        return rows == 0 ? "<td>" : "<td class=\"" + kind + "\">" + rows;
    }

    private String name(int index) {
        return index == classes.size() ? NO_LABEL : Chart.escape(classes.get(index));
    }
}
