package org.specklet.cli.report;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.ObjectPictures;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Picture;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.Stretch;

/**
 * The rows that a validation counts in, so that a person can find each one again.
 *
 * @param nameOf a picture's file, a cycle's seq, or else the row's number
 * @param pictureOf null where it is not known
 * @param recovered the rows as they were seen through the medium; null unless they were
 */
public record TriedRows(
        IntFunction<String> nameOf,
        IntFunction<@Nullable Picture> pictureOf,
        @Nullable ObjectPictures recovered) {
    public TriedRows(IntFunction<String> nameOf, IntFunction<@Nullable Picture> pictureOf) {
        this(nameOf, pictureOf, null);
    }

    /** Rows that are known only by their numbers. */
    public static TriedRows numbered() {
        return new TriedRows(row -> "row " + (row + 1), row -> null);
    }

    public static TriedRows of(Dataset data, int gridWidth) {
        return new TriedRows(
                row -> requireNonNullElse(data.samples().get(row).name(), "row " + (row + 1)),
                row -> Thumbnails.picture(data.samples().get(row).pattern(), gridWidth));
    }

    public static TriedRows of(List<Cycle> cycles, int gridWidth) {
        return new TriedRows(row -> "seq " + cycles.get(row).seq(), row -> {
            Pattern pattern = cycles.get(row).pattern();
            return pattern == null ? null : Thumbnails.picture(pattern, gridWidth);
        });
    }

    /** The cycles of these stretches. A seq is unique only within its file, so several files are named. */
    public static TriedRows of(List<Stretch> stretches, ObjectPictures recovered) {
        boolean oneFile = stretches.stream().map(Stretch::file).distinct().count() == 1;
        List<String> names = stretches.stream()
                .flatMap(stretch -> stretch.cycles().stream()
                        .map(cycle -> (oneFile ? "" : stretch.file().getFileName() + " ") + "seq " + cycle.seq()))
                .toList();
        return new TriedRows(names::get, recovered::shades, recovered);
    }
}
