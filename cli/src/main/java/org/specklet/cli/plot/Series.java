package org.specklet.cli.plot;

import java.util.stream.IntStream;

/** One named run of points. A point that its axes cannot show (NaN, or 0 on a log axis) is left out. */
record Series(String name, Style style, String colour, double[] xs, double[] ys) {
    private static final double VALUE_WIDTH = 3.6 * Plot.CHARACTER_WIDTH;
    private static final String HALO = " font-size=\"11\" stroke=\"#fff\" stroke-width=\"3\" paint-order=\"stroke\"";

    enum Style {
        LINE,
        DASHED,
        MARKERS,
        MARKED_LINE,
        BARS
    }

    Series {
        if (xs.length != ys.length) {
            throw new IllegalArgumentException(name + " has " + xs.length + " x values and " + ys.length + " y values");
        }
    }

    /** The least distance between neighbouring x values, which is the room that a bar has. */
    double spacing() {
        return IntStream.range(1, xs.length)
                .mapToDouble(i -> Math.abs(xs[i] - xs[i - 1]))
                .min()
                .orElse(1);
    }

    void drawPoints(Svg svg, Plot plot) {
        if (style != Style.MARKERS) {
            svg.add("<path d=\"");
            boolean penDown = false;
            for (int i = 0; i < xs.length; i++) {
                if (shows(plot, i)) {
                    svg.add("%s%.1f %.1f", penDown ? "L" : "M", plot.x(xs[i]), plot.y(ys[i]));
                }
                penDown = shows(plot, i);
            }
            svg.add("\" %s/>\n", stroke());
        }
        for (int i = 0; i < xs.length && isMarked(); i++) {
            if (shows(plot, i)) {
                drawMarker(svg, plot.x(xs[i]), plot.y(ys[i]));
            }
        }
    }

    /** Above each point, to a tenth. Where they would touch, some are left out, but never the last. */
    void drawValues(Svg svg, Plot plot) {
        double taken = Double.POSITIVE_INFINITY;
        for (int i = xs.length - 1; i >= 0; i--) {
            if (shows(plot, i) && plot.x(xs[i]) < taken - VALUE_WIDTH) {
                taken = plot.x(xs[i]);
                svg.text(taken, plot.y(ys[i]) - 7, "middle", Axis.format(Math.rint(10 * ys[i]) / 10), HALO);
            }
        }
    }

    /** Draws these bars as number {@code place} of {@code places} that stand side by side. */
    void drawBars(Svg svg, Plot plot, int place, int places) {
        double width = 0.84 * spacing() / places;
        double base = plot.yAxis().log() ? plot.bottom() : plot.y(0);
        for (int i = 0; i < xs.length; i++) {
            if (shows(plot, i)) {
                double from = xs[i] + (place - places / 2.0) * width;
                double y = plot.y(ys[i]);
                svg.box(
                        plot.x(from),
                        Math.min(y, base),
                        plot.x(from + width) - plot.x(from),
                        Math.abs(base - y),
                        colour);
            }
        }
    }

    /** Draws the legend's sample, 18 pixels wide. */
    void drawKey(Svg svg, double x, double y) {
        if (style == Style.BARS) {
            svg.box(x + 4, y - 5, 10, 10, colour);
        } else if (style != Style.MARKERS) {
            svg.add("<path d=\"M%.1f %.1fh18\" %s/>\n", x, y, stroke());
        }
        if (isMarked()) {
            drawMarker(svg, x + 9, y);
        }
    }

    private boolean isMarked() {
        return style == Style.MARKERS || style == Style.MARKED_LINE;
    }

    private boolean shows(Plot plot, int i) {
        return plot.xAxis().canShow(xs[i]) && plot.yAxis().canShow(ys[i]);
    }

    private void drawMarker(Svg svg, double x, double y) {
        svg.add("<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.2\" fill=\"%s\"/>\n", x, y, colour);
    }

    private String stroke() {
        return "fill=\"none\" stroke=\"" + colour + "\" stroke-linejoin=\"round\" "
                + (style == Style.DASHED ? "stroke-width=\"1.5\" stroke-dasharray=\"5 3\"" : "stroke-width=\"2\"");
    }
}
