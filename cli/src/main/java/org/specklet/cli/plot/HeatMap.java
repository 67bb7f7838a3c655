package org.specklet.cli.plot;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/** A grid of values as colours, row 0 at the top: blue above zero and orange below. */
record HeatMap(double[][] values) {
    static final int SCALE_WIDTH = 64;
    private static final int POSITIVE = 0x0a4f8f;
    private static final int NEGATIVE = 0xb84a00;
    private static final int SCALE_STEPS = 32;

    void draw(Svg svg, Plot plot) {
        DoubleSummaryStatistics range = Arrays.stream(values)
                .flatMapToDouble(Arrays::stream)
                .filter(Double::isFinite)
                .summaryStatistics();
        double low = Math.min(0, range.getMin());
        double high = Math.max(0, range.getMax());
        double reach = Math.max(Double.MIN_NORMAL, Math.max(high, -low));
        double width = (plot.right() - plot.left()) / values[0].length;
        double height = (plot.bottom() - plot.top()) / values.length;
        svg.add("<g shape-rendering=\"crispEdges\">\n");
        for (int row = 0; row < values.length; row++) {
            for (int column = 0; column < values[row].length; column++) {
                double value = values[row][column];
                double x = plot.left() + column * width;
                double y = plot.top() + row * height;
                svg.box(x, y, width, height, Double.isFinite(value) ? colour(value / reach) : Svg.GRID);
                if (Double.isFinite(value)
                        && height >= 16
                        && width >= (rounded(value).length() + 1) * Plot.CHARACTER_WIDTH) {
                    svg.text(
                            x + width / 2,
                            y + height / 2 + 4,
                            "middle",
                            rounded(value),
                            Math.abs(value) > 0.6 * reach ? " fill=\"#fff\"" : "");
                }
            }
        }
        double step = (plot.bottom() - plot.top()) / SCALE_STEPS;
        for (int i = 0; i < SCALE_STEPS; i++) {
            svg.box(
                    plot.right() + 10,
                    plot.top() + i * step,
                    10,
                    step,
                    colour((high - (high - low) * (i + 0.5) / SCALE_STEPS) / reach));
        }
        svg.add("</g>\n");
        svg.text(plot.right() + 24, plot.top() + 9, "start", rounded(high));
        svg.text(plot.right() + 24, plot.bottom(), "start", rounded(low));
    }

    private static String rounded(double value) {
        return Axis.format(
                Math.abs(value) >= 100 ? Math.rint(value) : new BigDecimal(value, new MathContext(2)).doubleValue());
    }

    private static String colour(double strength) {
        int full = strength < 0 ? NEGATIVE : POSITIVE;
        int rgb = 0;
        for (int shift = 0; shift <= 16; shift += 8) {
            rgb |= (int) Math.round(250 + Math.abs(strength) * (((full >> shift) & 0xff) - 250)) << shift;
        }
        return String.format("#%06x", rgb);
    }
}
