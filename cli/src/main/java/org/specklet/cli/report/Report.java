package org.specklet.cli.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.cli.plot.Chart;
import org.specklet.core.model.Model;
import org.specklet.core.model.Validation;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.trainer.classifier.TradeOff;

/**
 * How a model did, as one HTML page that needs no other file.
 *
 * @param rows what the validation's misses count in; null if the patterns are not known
 * @param baseline the accuracy of a digital nearest neighbour; NaN if there is none
 */
public record Report(
        String title,
        Model model,
        Validation validation,
        @Nullable Dataset rows,
        double baseline,
        @Nullable TradeOff tradeOff) {
    private static final int MAX_CHART_CLASSES = 40;
    private static final int MAX_MASKS = 64;
    private static final String HEAD = """
    <!doctype html>
    <html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <style>
    body { font: 15px/1.5 system-ui, sans-serif; color: #24292f; max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
    svg { max-width: 100%; height: auto }
    th { text-align: left; padding-right: 1.5rem }
    figure { display: inline-block; width: 6.5rem; margin: 0 .6rem .8rem 0; font-size: 12px; vertical-align: top; overflow-wrap: anywhere }
    </style>
    """;

    public String html() {
        StringBuilder page = new StringBuilder(HEAD);
        page.append("<title>specklet model ")
                .append(model.id())
                .append("</title>\n<h1>")
                .append(Chart.escape(title))
                .append("</h1>\n<table>\n");
        summary()
                .forEach((name, value) -> page.append("<tr><th>")
                        .append(name)
                        .append("<td>")
                        .append(Chart.escape(value))
                        .append('\n'));
        return page.append("</table>\n")
                .append(confusion())
                .append(speed())
                .append(misses())
                .append(masks())
                .toString();
    }

    private Map<String, String> summary() {
        Map<String, String> lines = new LinkedHashMap<>();
        lines.put("Accuracy", validation.describe() + ". A reject counts as wrong.");
        if (!Double.isNaN(baseline)) {
            lines.put(
                    "With no optics",
                    String.format(
                            Locale.ROOT, "%.1f%%, by a digital nearest neighbour on the patterns", 100 * baseline));
        }
        lines.put("Model", model.id() + " (" + model.recipe().method() + ")");
        lines.put(
                "Each input takes",
                model.plan().stages().size() + " exposures of " + model.plan().litModes().length + " detectors");
        return lines;
    }

    private String confusion() {
        List<String> classes = validation.classes();
        if (classes.isEmpty() || classes.size() > MAX_CHART_CLASSES) {
            return "";
        }
        double[][] counts = new double[classes.size()][classes.size() + 1];
        for (int truth = 0; truth < classes.size(); truth++) {
            for (int given = 0; given <= classes.size(); given++) {
                counts[truth][given] = validation.count(truth, given);
            }
        }
        return "<h2>Confusion matrix</h2>\n"
                + new Chart("Rows", "Label given", "True class")
                        .heatMap(
                                counts,
                                classes,
                                Stream.concat(classes.stream(), Stream.of("none"))
                                        .toList())
                        .svg();
    }

    private String speed() {
        if (tradeOff == null) {
            return "";
        }
        return "<h2>Accuracy against speed</h2>\n<p>With only the first exposures or detectors of this model, and no reject rule. A model that is trained for fewer does a little better.</p>\n"
                + curve("Exposures", tradeOff.byExposures()) + curve("Detectors", tradeOff.byDetectors());
    }

    private static String curve(String name, List<TradeOff.Point> points) {
        return new Chart("By " + name.toLowerCase(Locale.ROOT), name, "Accuracy (%)")
                .yRange(0, 100)
                .categories(points.stream()
                        .map(point -> String.valueOf(point.count()))
                        .toList())
                .markedLine(
                        "",
                        IntStream.range(0, points.size()).asDoubleStream().toArray(),
                        points.stream()
                                .mapToDouble(point -> 100 * point.accuracy())
                                .toArray())
                .svg();
    }

    private String misses() {
        int wrong = validation.rows() - validation.correct();
        return "<h2>Rows that it got wrong</h2>\n<p>"
                + (wrong == 0
                        ? "None."
                        : validation.misses().size() + " of " + wrong + ". Rows count from 1, below the header.")
                + "</p>\n"
                + validation.misses().stream()
                        .map(miss -> figure(
                                rows == null
                                        ? null
                                        : rows.samples().get(miss.row()).pattern(),
                                "Row " + (miss.row() + 1) + ": " + miss.truth() + " → "
                                        + requireNonNullElse(miss.given(), "no label")))
                        .collect(joining());
    }

    private String masks() {
        List<Pattern> masks =
                model.plan().masks().stream().distinct().limit(MAX_MASKS).toList();
        return "<h2>Masks</h2>\n<p>Dark is +1.</p>\n"
                + IntStream.range(0, masks.size())
                        .mapToObj(index -> figure(masks.get(index), "Mask " + (index + 1)))
                        .collect(joining());
    }

    private String figure(@Nullable Pattern pattern, String caption) {
        StringBuilder figure = new StringBuilder("<figure>");
        if (pattern != null) {
            int width = model.gridWidth();
            figure.append(String.format(
                    Locale.ROOT,
                    "<svg width=\"90\" viewBox=\"0 0 %d %d\" style=\"background:#e4e7eb\" shape-rendering=\"crispEdges\"><path d=\"",
                    width,
                    (pattern.size() + width - 1) / width));
            IntStream.range(0, pattern.size())
                    .filter(input -> pattern.get(input) > 0)
                    .forEach(input -> figure.append('M')
                            .append(input % width)
                            .append(' ')
                            .append(input / width)
                            .append("h1v1h-1z"));
            figure.append("\"/></svg>");
        }
        return figure.append("<figcaption>")
                .append(Chart.escape(caption))
                .append("</figcaption></figure>\n")
                .toString();
    }
}
