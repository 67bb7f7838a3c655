package org.specklet.cli.plot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * A chart that renders as self-contained SVG, fit for a file or for inlining in HTML.
 *
 * <pre>{@code
 * new Chart("Accuracy", "Exposures", "%").logX().markedLine("measured", xs, ys).svg()
 * }</pre>
 *
 * A series with an empty name stays out of the legend.
 */
public final class Chart {
    private static final int WIDTH = 480;
    private static final int HEIGHT = 330;
    private static final int LEGEND_ROW_HEIGHT = 17;
    /** Okabe and Ito's colours, which colour-blind readers can tell apart. */
    private static final List<String> COLOURS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555");

    private final String title;
    private final Scale x;
    private final Scale y;
    private final List<Series> series = new ArrayList<>();
    private @Nullable HeatMap heatMap;
    private boolean showsValues;

    /** What the caller asked of one axis. */
    private static final class Scale {
        final String label;
        boolean log;
        boolean counts;
        double @Nullable [] limits;
        List<String> names = List.of();

        Scale(String label) {
            this.label = label;
        }

        /** {@code room} is what bars need on either side of a value. */
        Axis axis(DoubleStream values, double room) {
            if (!names.isEmpty()) {
                return Axis.named(names);
            }
            if (limits != null) {
                return Axis.around(limits[0], limits[1], log, true);
            }
            DoubleSummaryStatistics range =
                    values.filter(v -> Double.isFinite(v) && (!log || v > 0)).summaryStatistics();
            if (log || range.getMin() < 0 || range.getCount() == 0) {
                return Axis.around(range.getMin() - room, range.getMax() + room, log, false);
            }
            return counts
                    ? Axis.counting(range.getMin(), range.getMax(), room)
                    : Axis.around(range.getMin() - room, range.getMax() + room, false, false)
                            .fromZero(range.getMin() - room);
        }
    }

    public Chart(String title, String xLabel, String yLabel) {
        this.title = title;
        this.x = new Scale(xLabel);
        this.y = new Scale(yLabel);
    }

    public Chart logX() {
        x.log = true;
        return this;
    }

    public Chart logY() {
        y.log = true;
        return this;
    }

    /** The x axis counts things, so it has ticks at whole numbers only. */
    public Chart countsX() {
        x.counts = true;
        return this;
    }

    public Chart countsY() {
        y.counts = true;
        return this;
    }

    /** Writes each point's value beside it. */
    public Chart withValues() {
        showsValues = true;
        return this;
    }

    public Chart yRange(double low, double high) {
        y.limits = new double[] {low, high};
        return this;
    }

    /** Puts names on the x axis in place of numbers: name i stands at x = i. */
    public Chart categories(List<String> names) {
        x.names = List.copyOf(names);
        return this;
    }

    public Chart line(String name, double[] xs, double[] ys) {
        return add(name, Series.Style.LINE, xs, ys);
    }

    /** Adds a dashed line, for a reference or a theory. */
    public Chart dashed(String name, double[] xs, double[] ys) {
        return add(name, Series.Style.DASHED, xs, ys);
    }

    public Chart markers(String name, double[] xs, double[] ys) {
        return add(name, Series.Style.MARKERS, xs, ys);
    }

    public Chart markedLine(String name, double[] xs, double[] ys) {
        return add(name, Series.Style.MARKED_LINE, xs, ys);
    }

    /** Adds bars centred on the x values; several sets stand side by side. */
    public Chart bars(String name, double[] xs, double[] ys) {
        return add(name, Series.Style.BARS, xs, ys);
    }

    /** Fills the chart with {@code values[row][column]}, row 0 at the top. Cells that are large enough show their value. */
    public Chart heatMap(double[][] values, List<String> rowNames, List<String> columnNames) {
        heatMap = new HeatMap(values);
        y.names = new ArrayList<>(rowNames);
        Collections.reverse(y.names);
        return categories(columnNames);
    }

    public String svg() {
        return figure(1, List.of(this));
    }

    /** Renders several charts as the panels of one picture, filled row by row. */
    public static String figure(int columns, List<Chart> panels) {
        int width = WIDTH * Math.min(columns, panels.size());
        int height = HEIGHT * ((panels.size() + columns - 1) / columns);
        Svg svg = new Svg();
        svg.add(
                "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\""
                        + " font-family=\"Helvetica,Arial,sans-serif\" font-size=\"12\" fill=\"%s\">\n",
                width, height, width, height, Svg.INK);
        svg.add(
                "<title>%s</title>\n",
                escape(panels.stream().map(panel -> panel.title).collect(Collectors.joining("; "))));
        svg.box(0, 0, width, height, "#fff");
        for (int i = 0; i < panels.size(); i++) {
            svg.add("<g transform=\"translate(%d %d)\">\n", i % columns * WIDTH, i / columns * HEIGHT);
            panels.get(i).draw(svg);
            svg.add("</g>\n");
        }
        svg.add("</svg>\n");
        return svg.toString();
    }

    /** Makes text safe as the content or a quoted attribute of XML or HTML. Characters that XML forbids become U+FFFD. */
    public static String escape(String text) {
        StringBuilder safe = new StringBuilder();
        text.codePoints().forEach(c -> {
            switch (c) {
                case '&' -> safe.append("&amp;");
                case '<' -> safe.append("&lt;");
                case '>' -> safe.append("&gt;");
                case '"' -> safe.append("&quot;");
                case '\'' -> safe.append("&#39;");
                case '\t', '\n', '\r' -> safe.appendCodePoint(c);
                default ->
                    safe.appendCodePoint(
                            c < ' ' || (c >= 0xd800 && c <= 0xdfff) || c == 0xfffe || c == 0xffff ? 0xfffd : c);
            }
        });
        return safe.toString();
    }

    private Chart add(String name, Series.Style style, double[] xs, double[] ys) {
        series.add(new Series(name, style, COLOURS.get(series.size() % COLOURS.size()), xs.clone(), ys.clone()));
        return this;
    }

    private void draw(Svg svg) {
        List<Series> bars =
                series.stream().filter(s -> s.style() == Series.Style.BARS).toList();
        Axis xAxis = x.axis(
                series.stream().flatMapToDouble(s -> Arrays.stream(s.xs())),
                bars.stream().mapToDouble(s -> s.spacing() / 2).max().orElse(0));
        Axis yAxis = y.axis(
                DoubleStream.concat(
                        series.stream().flatMapToDouble(s -> Arrays.stream(s.ys())),
                        bars.stream().mapToDouble(s -> 0)),
                0);
        int widestTick = yAxis.ticks().stream()
                .mapToInt(tick -> tick.text().length())
                .max()
                .orElse(0);
        double left = Math.min(WIDTH / 3.0, 36 + widestTick * Plot.CHARACTER_WIDTH);
        svg.text(left, 22, "start", title, " font-size=\"14\" font-weight=\"bold\"");
        double right = WIDTH - (heatMap == null ? 22 : HeatMap.SCALE_WIDTH);
        Plot plot = new Plot(left, drawLegend(svg, left) + 14, right, HEIGHT - 48, xAxis, yAxis);
        plot.drawAxes(svg, x.label, y.label);
        if (heatMap != null) {
            heatMap.draw(svg, plot);
        }
        for (int i = 0; i < bars.size(); i++) {
            bars.get(i).drawBars(svg, plot, i, bars.size());
        }
        series.stream().filter(s -> s.style() != Series.Style.BARS).forEach(s -> s.drawPoints(svg, plot));
        if (showsValues) {
            series.forEach(s -> s.drawValues(svg, plot));
        }
    }

    /** Draws the legend above the plot, where it hides no data, and returns its last baseline. */
    private double drawLegend(Svg svg, double left) {
        double baseline = 24;
        double at = WIDTH;
        for (Series one : series) {
            if (!one.name().isEmpty()) {
                double width = 38 + one.name().length() * Plot.CHARACTER_WIDTH;
                if (at + width > WIDTH) {
                    at = left;
                    baseline += LEGEND_ROW_HEIGHT;
                }
                one.drawKey(svg, at, baseline - 4);
                svg.text(at + 22, baseline, "start", one.name());
                at += width;
            }
        }
        return baseline;
    }
}
