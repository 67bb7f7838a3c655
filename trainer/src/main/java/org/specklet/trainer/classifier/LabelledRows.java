package org.specklet.trainer.classifier;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.specklet.core.pattern.Dataset;
import org.specklet.trainer.math.Draws;
import org.specklet.trainer.validation.Split;

/** The class and specimen of each training row, and how the rows split for cross-validation. */
public final class LabelledRows {
    /** With fewer specimens in a class, holding one out leaves its rows no neighbour but their own specimen's. */
    private static final int SEVERAL_SPECIMENS = 3;

    private final List<String> names;
    private final int[] classes;
    private final int[] specimens;
    private final int[] specimensOfClass;
    private final List<Split> splits;

    private LabelledRows(List<String> names, int[] classes, int[] specimens) {
        this.names = names;
        this.classes = classes;
        this.specimens = specimens;
        specimensOfClass = Arrays.stream(byClass(all()))
                .mapToInt(rows -> (int) Arrays.stream(rows)
                        .map(row -> specimens[row])
                        .distinct()
                        .count())
                .toArray();
        splits = Split.of(classes, Arrays.stream(all()).map(this::unit).toArray());
    }

    /** Rows with no group are one specimen if they are copies of each other, which a hash tells without keeping them all. Every row needs a label. */
    public static LabelledRows of(Dataset data) {
        return of(
                data.samples().stream().map(row -> requireNonNull(row.label())).toList(),
                data.samples().stream()
                        .map(row -> Objects.<Object>requireNonNullElse(
                                row.group(), row.pattern().hashCode()))
                        .toList());
    }

    /** Rows with equal keys are one specimen, which validation never splits. */
    public static LabelledRows of(List<String> labels, List<?> specimenKeys) {
        List<String> names = labels.stream().distinct().sorted().toList();
        Map<Object, Integer> numbers = new HashMap<>();
        return new LabelledRows(
                names,
                labels.stream()
                        .mapToInt(label -> Collections.binarySearch(names, label))
                        .toArray(),
                specimenKeys.stream()
                        .mapToInt(key -> numbers.computeIfAbsent(key, unused -> numbers.size()))
                        .toArray());
    }

    public int size() {
        return classes.length;
    }

    public List<String> names() {
        return names;
    }

    int[] all() {
        return IntStream.range(0, size()).toArray();
    }

    int classOf(int row) {
        return classes[row];
    }

    int specimenOf(int row) {
        return specimens[row];
    }

    int specimens() {
        return Arrays.stream(specimensOfClass).sum();
    }

    int specimensOfClass(int index) {
        return specimensOfClass[index];
    }

    int[][] byClass(int[] rows) {
        return Draws.groupedBy(rows, classes, names.size());
    }

    /** Empty if no class has a row to spare. */
    List<Split> splits() {
        return splits;
    }

    /** The rows that masks may learn from: those that the first split keeps. */
    int[] kept() {
        return splits.isEmpty() ? all() : splits.get(0).kept();
    }

    /** False for a class of one specimen. Its rows are split among themselves, which sets bounds but would flatter a score. */
    boolean validates(int row) {
        return specimensOfClass[classes[row]] > 1;
    }

    /** Equal for rows that are held out together. */
    int unit(int row) {
        return validates(row) ? specimens[row] : alone(row);
    }

    /** Equal for rows that must not count as each other's neighbours. */
    int kin(int row) {
        return specimensOfClass[classes[row]] >= SEVERAL_SPECIMENS ? specimens[row] : alone(row);
    }

    /** A number that no specimen and no other row has. */
    private int alone(int row) {
        return classes.length + row;
    }
}
