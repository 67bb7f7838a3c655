package org.specklet.cli.report;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.cli.plot.Chart;
import org.specklet.core.model.Model;
import org.specklet.core.model.Validation;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Picture;
import org.specklet.trainer.classifier.TradeOff;
import picocli.CommandLine.Model.CommandSpec;

/**
 * How a model did, as one HTML page that needs no other file.
 *
 * @param sources the user's files that the rows came from
 * @param baseline the accuracy of a digital nearest neighbour; NaN if there is none
 * @param warning what a reader must know before trusting the figures; null if nothing
 */
public record Report(
        String title,
        String sources,
        Model model,
        Validation validation,
        TriedRows rows,
        double baseline,
        @Nullable TradeOff tradeOff,
        @Nullable String warning) {
    private static final String START = "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">";

    /** The model's id follows, by which a report of an earlier model is known. */
    static final String TITLE = "<title>specklet model ";

    private static final int MAX_MASKS = 64;
    private static final int MAX_PICTURED_MISSES = 200;
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("d MMMM uuuu, HH:mm O", Locale.ENGLISH);
    private static final String HEAD = """
            <meta name="viewport" content="width=device-width,initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <style>
            body { font: 15px/1.5 system-ui, sans-serif; color: #24292f; max-width: 72rem; margin: 0 auto; padding: 1rem }
            h1 { font-size: 1.6rem; line-height: 1.2 }
            svg { max-width: 100%; height: auto }
            dl { display: grid; grid-template-columns: fit-content(30%) minmax(0, 1fr); gap: .2rem 1rem }
            dt { font-weight: bold }
            dd { margin: 0; overflow-wrap: break-word }
            .warning { padding: .6rem .9rem; border-left: .3rem solid #b84a00; background: #fff1e5 }
            .scroll { overflow-x: auto }
            table { border-collapse: collapse; font-variant-numeric: tabular-nums }
            .list :is(th, td) { padding: .15rem .8rem .15rem 0; border-bottom: 1px solid #e4e7eb; text-align: left }
            .list .n { text-align: right }
            .matrix { font-size: 12px; white-space: nowrap }
            .matrix :is(th, td) { min-width: 1.2rem; padding: .1rem; border-bottom: 1px solid #e4e7eb; font-weight: normal; text-align: center }
            .matrix thead th { vertical-align: bottom }
            .matrix th:first-child { position: sticky; left: 0; max-width: min(13rem, 38vw); padding-right: .5rem; overflow: hidden; background: #fff; text-align: left; text-overflow: ellipsis }
            .turned { display: inline-block; max-height: 11rem; overflow: hidden; line-height: 1.2; text-overflow: ellipsis; writing-mode: vertical-rl; rotate: 180deg }
            .right { background: #cfe3f5 } .right.many { background: #0a4f8f; color: #fff }
            .wrong { background: #fbd9c0 } .wrong.many { background: #b84a00; color: #fff }
            figure { display: inline-block; width: 5.6rem; margin: 0 .6rem .8rem 0; font-size: 12px; vertical-align: top; overflow-wrap: break-word }
            .cells { display: block; box-sizing: border-box; width: 100%; border: 1px solid #8c959f; shape-rendering: crispEdges }
            td .cells { width: 3rem; max-width: none }
            @media (max-width: 40rem) {
              .list, .list tbody { display: block; font-size: 13px }
              .list tr { display: grid; grid-template-columns: minmax(0, 1fr) 3rem 3.6rem; border-bottom: 1px solid #e4e7eb }
              .list :is(th, td) { padding: .1rem 0; border: 0; overflow-wrap: break-word }
              .list tr > :last-child { grid-column: 1 / -1; color: #57606a }
              #wrong tr { grid-template-columns: minmax(0, 1fr) 3rem }
              #wrong tr > * { grid-column: 1 }
              #wrong tr > :last-child { grid-area: 1 / 2 / 4 }
            }
            </style>
            """;

    /** The data that a command was given, with whole paths, since a report outlasts the folder that it was made in. */
    public static String sourcesOf(CommandSpec command) {
        return Stream.of("--data", "--labels", "--recording", "--truth-table", "--expression")
                .map(command::findOption)
                .filter(Objects::nonNull)
                .flatMap(option -> option.originalStringValues().stream())
                .map(value -> new File(value).exists()
                        ? Path.of(value).toAbsolutePath().normalize().toString()
                        : value)
                .collect(joining(", "));
    }

    public String html() {
        ClassTables classes = new ClassTables(validation);
        return START + TITLE + model.id() + "</title>\n" + HEAD
                + "<h1>" + Chart.escape(title) + "</h1>\n"
                + (warning == null ? "" : "<p class=\"warning\">" + Chart.escape(warning) + "</p>\n")
                + summary() + classes.recall() + classes.matrix() + speed() + masks() + misses()
                + (rows.recovered() == null ? "" : new Gallery(rows.recovered(), rows.nameOf()).html());
    }

    private String summary() {
        Map<String, String> lines = new LinkedHashMap<>();
        lines.put("Date", DATE.format(ZonedDateTime.now(ZoneId.systemDefault())));
        lines.put("Model", model.id() + " (" + model.recipe().method() + ")");
        lines.put("Accuracy", validation.describe() + ". A reject counts as wrong.");
        if (validation.rejected() > 0) {
            lines.put("Rejects", Rejects.describe(validation));
        }
        if (!validation.classes().isEmpty()) {
            lines.put("Guessing", percent(validation.guessedAccuracy()) + ", by always naming the commonest class");
        }
        if (!Double.isNaN(baseline)) {
            lines.put("With no optics", percent(baseline) + ", by a digital nearest neighbour on the patterns");
        }
        lines.put(
                "Exposures",
                "At most " + model.plan().stages().size() + " for an input, on "
                        + model.plan().litModes().length + " detectors");
        return lines.entrySet().stream()
                .map(line -> "<dt>" + line.getKey() + "<dd>" + Chart.escape(line.getValue()) + "\n")
                .collect(joining("", "<dl>\n<dt>Data<dd><code>" + Chart.escape(sources) + "</code>\n", "</dl>\n"));
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }

    private String speed() {
        if (tradeOff == null) {
            return "";
        }
        return "<h2>Accuracy against speed</h2>\n<p>With only the first exposures or detectors of this model, and no reject rule. The detectors are compared by a vote of prototypes, even where the readout is a network. A model that is trained for fewer does a little better.</p>\n"
                + curve("Exposures", tradeOff.byExposures()) + curve("Detectors", tradeOff.byDetectors());
    }

    private static String curve(String name, List<TradeOff.Point> points) {
        if (points.size() < 2) {
            return "";
        }
        return new Chart("By " + name.toLowerCase(Locale.ROOT), name, "Accuracy (%)")
                .yRange(0, 100)
                .withValues()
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
        List<Validation.Miss> misses = validation.misses().stream()
                .sorted(Comparator.comparingInt(Validation.Miss::row))
                .toList();
        if (misses.isEmpty()) {
            return "<h2>Rows that it got wrong</h2>\n<p>None.</p>\n";
        }
        StringBuilder html = new StringBuilder(
                "<h2>Rows that it got wrong</h2>\n<p>There are " + misses.size()
                        + ". Rows count from 1, below the header.</p>\n<div class=\"scroll\"><table class=\"list\" id=\"wrong\"><tr><th>Where<th>True class<th>It got<th>\n");
        for (int index = 0; index < misses.size(); index++) {
            Validation.Miss miss = misses.get(index);
            Picture picture = index < MAX_PICTURED_MISSES ? rows.pictureOf().apply(miss.row()) : null;
            html.append("<tr><td>" + Chart.escape(rows.nameOf().apply(miss.row())) + "<td>" + Chart.escape(miss.truth())
                            + "<td>")
                    .append(
                            miss.given() != null
                                    ? Chart.escape(miss.given())
                                    : ClassTables.NO_LABEL + ": " + Rejects.explain(miss.reason()))
                    .append("<td>" + (picture == null ? "" : Thumbnails.svg(picture)) + "\n");
        }
        return html.append("</table></div>\n").toString();
    }

    private String masks() {
        List<Pattern> masks =
                model.plan().masks().stream().distinct().limit(MAX_MASKS).toList();
        if (model.bench().isTable()) {
            return "";
        }
        return "<h2>Masks</h2>\n<p>White is +1, or on.</p>\n"
                + IntStream.range(0, masks.size())
                        .mapToObj(index -> Thumbnails.figure(
                                Thumbnails.picture(masks.get(index), model.gridWidth()), "Mask " + (index + 1)))
                        .collect(joining());
    }
}
