package org.specklet.cli.plot;

import java.util.Locale;

/** Collects SVG elements. Numbers are written alike in every locale, and all text is escaped. */
final class Svg {
    static final String INK = "#24292f";
    static final String GRID = "#e4e7eb";
    static final String RULE = "#8c959f";

    private final StringBuilder out = new StringBuilder();

    /** Appends markup of our own making; never pass users' text here. */
    void add(String format, Object... values) {
        out.append(String.format(Locale.ROOT, format, values));
    }

    void line(double x1, double y1, double x2, double y2, String colour) {
        add("<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\"/>\n", x1, y1, x2, y2, colour);
    }

    void box(double x, double y, double width, double height, String colour) {
        add("<rect x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" fill=\"%s\"/>\n", x, y, width, height, colour);
    }

    /** Writes text with its baseline at y; the anchor is start, middle or end. */
    void text(double x, double y, String anchor, String text, String attributes) {
        add(
                "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\"%s>%s</text>\n",
                x, y, anchor, attributes, Chart.escape(text));
    }

    void text(double x, double y, String anchor, String text) {
        text(x, y, anchor, text, "");
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
