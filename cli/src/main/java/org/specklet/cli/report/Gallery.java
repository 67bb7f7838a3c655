package org.specklet.cli.report;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.cli.plot.Chart;
import org.specklet.core.Spread;
import org.specklet.core.math.Rows;
import org.specklet.core.pattern.ObjectPictures;

/** The recovered pictures of a report, class by class, with those first that look like another class. */
final class Gallery {
    private static final int NEIGHBOURS = 5;
    private static final int DOUBTING_NEIGHBOURS = 4;
    private static final int MAX_COMPARED = 1000;

    /** Over all pictures, which keeps the page near a megabyte. */
    private static final int MAX_SHOWN_CELLS = 100_000;

    private static final int MIN_SHOWN_OF_A_CLASS = 4;

    private final ObjectPictures pictures;
    private final IntFunction<String> nameOf;
    private final int[] compared;
    private final List<float[]> comparedShades;

    /** A picture, and the other class that nearly all of its nearest pictures have, if there is one. */
    private record Entry(int row, @Nullable String looksLike, long votes) {}

    Gallery(ObjectPictures pictures, IntFunction<String> nameOf) {
        this.pictures = pictures;
        this.nameOf = nameOf;
        compared = Spread.over(pictures.size(), MAX_COMPARED);
        comparedShades = Arrays.stream(compared)
                .mapToObj(row -> pictures.shades(row).pixels())
                .toList();
    }

    String html() {
        Map<String, List<Entry>> classes = IntStream.range(0, pictures.size())
                .mapToObj(this::entry)
                .sorted(Comparator.comparingLong(Entry::votes).reversed())
                .collect(Collectors.groupingBy(
                        entry -> pictures.labels().get(entry.row()), TreeMap::new, Collectors.toList()));
        int shown = Math.max(MIN_SHOWN_OF_A_CLASS, MAX_SHOWN_CELLS / pictures.cells() / classes.size());
        StringBuilder html =
                new StringBuilder("<h2>What the device sees</h2>\n<p>Each specimen as it was recovered through the"
                        + " medium. It is dark where it " + (pictures.hasPhase() ? "absorbs or delays" : "absorbs")
                        + " the light. Those"
                        + " that look like another class come first: mend a wrong label with <code>specklet relabel</code>, or leave"
                        + " the cycle out with <code>specklet drop</code>.</p>\n");
        classes.forEach((label, entries) -> {
            html.append("<h3>" + Chart.escape(label) + ": " + Math.min(shown, entries.size()) + " of " + entries.size()
                    + "</h3>\n");
            entries.stream().limit(shown).map(this::figure).forEach(html::append);
        });
        return html.toString();
    }

    private Entry entry(int row) {
        float[] shades = pictures.shades(row).pixels();
        float[] nearness = new float[compared.length];
        for (int i = 0; i < compared.length; i++) {
            nearness[i] = compared[i] == row
                    ? Float.NEGATIVE_INFINITY
                    : (float) -Rows.squaredDistance(shades, comparedShades.get(i));
        }
        return Arrays.stream(Rows.highest(nearness, NEIGHBOURS))
                .mapToObj(i -> pictures.labels().get(compared[i]))
                .filter(label -> !label.equals(pictures.labels().get(row)))
                .collect(Collectors.groupingBy(label -> label, Collectors.counting()))
                .entrySet()
                .stream()
                .filter(votes -> votes.getValue() >= DOUBTING_NEIGHBOURS)
                .map(votes -> new Entry(row, votes.getKey(), votes.getValue()))
                .findFirst()
                .orElse(new Entry(row, null, 0));
    }

    private String figure(Entry entry) {
        return Thumbnails.figure(
                pictures.shades(entry.row()),
                nameOf.apply(entry.row()) + (entry.looksLike() == null ? "" : ", looks like " + entry.looksLike()));
    }
}
