package org.specklet.cli.report;

import java.util.Map;
import java.util.TreeMap;
import org.specklet.cli.plot.Chart;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Picture;

/** Small pictures for a report, as inline SVG. */
final class Thumbnails {
    private static final int MAX_SIDE = 32;
    private static final int SHADES = 15;

    private Thumbnails() {}

    /** White is +1, as on the status page. */
    static Picture picture(Pattern pattern, int width) {
        float[] pixels = new float[(pattern.size() + width - 1) / width * width];
        for (int input = 0; input < pattern.size(); input++) {
            pixels[input] = pattern.get(input) > 0 ? 1 : 0;
        }
        return new Picture(width, pixels.length / width, pixels);
    }

    static String figure(Picture picture, String caption) {
        return "<figure>" + svg(picture) + "<figcaption>" + Chart.escape(caption) + "</figcaption></figure>\n";
    }

    /** With one path for each shade. */
    static String svg(Picture picture) {
        int width = Math.min(picture.width(), MAX_SIDE);
        int height = Math.min(picture.height(), MAX_SIDE);
        float[] cells = picture.scaled(width, height);
        Map<Integer, StringBuilder> paths = new TreeMap<>();
        for (int cell = 0; cell < cells.length; cell++) {
            paths.computeIfAbsent(Math.round(SHADES * cells[cell]), shade -> new StringBuilder())
                    .append("M" + cell % width + " " + cell / width + "h1v1h-1z");
        }
        StringBuilder svg = new StringBuilder("<svg class=\"cells\" viewBox=\"0 0 " + width + " " + height + "\">");
        paths.forEach((shade, path) ->
                svg.append("<path fill=\"#" + Integer.toHexString(shade).repeat(3) + "\" d=\"" + path + "\"/>"));
        return svg.append("</svg>").toString();
    }
}
