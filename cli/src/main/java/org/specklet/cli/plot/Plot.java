package org.specklet.cli.plot;

/** The rectangle between a chart's axes, in pixels, and what those axes mean. */
record Plot(double left, double top, double right, double bottom, Axis xAxis, Axis yAxis) {
    static final double CHARACTER_WIDTH = 6.6;

    double x(double value) {
        return left + xAxis.fraction(value) * (right - left);
    }

    double y(double value) {
        return bottom - yAxis.fraction(value) * (bottom - top);
    }

    void drawAxes(Svg svg, String xLabel, String yLabel) {
        for (Axis.Tick tick : yAxis.ticks()) {
            svg.line(left, y(tick.value()), right, y(tick.value()), Svg.GRID);
            svg.text(left - 7, y(tick.value()) + 4, "end", tick.text());
        }
        for (Axis.Tick tick : xAxis.ticks()) {
            svg.line(x(tick.value()), bottom, x(tick.value()), bottom + 4, Svg.RULE);
            svg.text(x(tick.value()), bottom + 17, "middle", tick.text());
        }
        svg.line(left, bottom, right, bottom, Svg.RULE);
        svg.text((left + right) / 2, bottom + 36, "middle", xLabel);
        svg.text(-(top + bottom) / 2, 18, "middle", yLabel, " transform=\"rotate(-90)\"");
    }
}
