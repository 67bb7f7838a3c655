package org.specklet.core.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Reason;
import org.specklet.core.store.Document;

/**
 * How a model did on rows whose labels are known. A reject counts as wrong.
 *
 * @param confusion counts, a row for each true class and a column for each class given, then one for rejects; empty
 *     when there are more than {@link #MAX_CONFUSION_CLASSES} classes
 * @param misses the rows that were not labelled rightly. A model's file keeps the first few, without reasons.
 * @param redundancy how many rows tell as much as one independent row; above 1 where those of a specimen fail together
 */
public record Validation(
        int rows,
        int correct,
        int rejected,
        List<String> classes,
        int[] confusion,
        List<Miss> misses,
        float redundancy) {
    public static final int MAX_CONFUSION_CLASSES = 256;
    private static final int MAX_STORED_MISSES = 120;
    private static final double Z_95 = 1.96;
    private static final double Z_99 = 2.58;

    /** A row of the data, counted from 0, and the label that it got instead of its own; null for a reject. */
    public record Miss(
            int row,
            String truth,
            @Nullable String given,
            @Nullable Reason reason) {
        public Miss(int row, String truth, @Nullable String given) {
            this(row, truth, given, null);
        }

        Document toDocument() {
            return new Document().put("row", row).put("truth", truth).put("given", given);
        }

        static Miss from(Document document) {
            return new Miss(document.integer("row"), document.text("truth"), document.optionalText("given"));
        }
    }

    public Validation {
        classes = List.copyOf(classes);
        misses = List.copyOf(misses);
        if (rows < 1 || !(redundancy >= 1) || confusion.length != classes.size() * (classes.size() + 1)) {
            throw new IllegalArgumentException("a validation needs rows, and a count for each pair of classes");
        }
    }

    public Validation(int rows, int correct, int rejected, List<String> classes, int[] confusion, List<Miss> misses) {
        this(rows, correct, rejected, classes, confusion, misses, 1);
    }

    /** Compares the true labels with those given, where null is a reject. */
    public static Validation of(List<String> truths, List<@Nullable String> given) {
        return of(truths, given, IntUnaryOperator.identity());
    }

    /** The same for some rows of the data: {@code rowOf} gives the row of each. */
    public static Validation of(List<String> truths, List<@Nullable String> given, IntUnaryOperator rowOf) {
        List<Miss> misses = new ArrayList<>();
        Set<String> names = new TreeSet<>(truths);
        given.stream().filter(Objects::nonNull).forEach(names::add);
        List<String> classes = names.size() > MAX_CONFUSION_CLASSES ? List.of() : List.copyOf(names);
        int[] confusion = new int[classes.size() * (classes.size() + 1)];
        int correct = 0;
        int rejected = 0;
        for (int row = 0; row < truths.size(); row++) {
            String label = given.get(row);
            correct += truths.get(row).equals(label) ? 1 : 0;
            rejected += label == null ? 1 : 0;
            if (!truths.get(row).equals(label)) {
                misses.add(new Miss(rowOf.applyAsInt(row), truths.get(row), label));
            }
            if (!classes.isEmpty()) {
                int column = label == null ? classes.size() : Collections.binarySearch(classes, label);
                confusion[Collections.binarySearch(classes, truths.get(row)) * (classes.size() + 1) + column]++;
            }
        }
        return new Validation(truths.size(), correct, rejected, classes, confusion, misses);
    }

    /** The same, with the reason for each reject, which {@code reasonOf} gives by its row of the data. */
    public Validation withReasons(IntFunction<@Nullable Reason> reasonOf) {
        List<Miss> explained = misses.stream()
                .map(miss -> miss.given() != null
                        ? miss
                        : new Miss(miss.row(), miss.truth(), null, reasonOf.apply(miss.row())))
                .toList();
        return new Validation(rows, correct, rejected, classes, confusion, explained, redundancy);
    }

    public Validation withRedundancy(float rowsPerIndependentRow) {
        return new Validation(rows, correct, rejected, classes, confusion, misses, rowsPerIndependentRow);
    }

    /** Wilson's 95% interval of the accuracy: its lower end, then its upper. */
    public double[] interval() {
        double prior = Z_95 * Z_95 * redundancy;
        double middle = (correct + prior / 2) / (rows + prior);
        double reach = Math.sqrt(prior * (correct * (1 - accuracy()) + prior / 4)) / (rows + prior);
        return new double[] {Math.max(0, middle - reach), Math.min(1, middle + reach)};
    }

    public String describe() {
        double[] interval = interval();
        return String.format(
                Locale.ROOT,
                "%.1f%% (95%% interval %.1f to %.1f): %d of %d right, %d rejected",
                100 * accuracy(),
                100 * interval[0],
                100 * interval[1],
                correct,
                rows,
                rejected);
    }

    public double accuracy() {
        return (double) correct / rows;
    }

    /** How many rows are of a class. */
    public int rowsOf(int trueClass) {
        return IntStream.rangeClosed(0, classes.size())
                .map(given -> count(trueClass, given))
                .sum();
    }

    /** The share of a class's rows that got its label; NaN if it has none. */
    public double recall(int trueClass) {
        return (double) count(trueClass, trueClass) / rowsOf(trueClass);
    }

    private int[] classesWithRows() {
        return IntStream.range(0, classes.size())
                .filter(index -> rowsOf(index) > 0)
                .toArray();
    }

    /** The accuracy if every class were equally common. With too many classes to count, it is the plain accuracy. */
    public double meanRecall() {
        return Arrays.stream(classesWithRows())
                .mapToDouble(this::recall)
                .average()
                .orElse(accuracy());
    }

    /** The mean recall of guessing. */
    public double guessedRecall() {
        return 1.0 / (classes.isEmpty() ? MAX_CONFUSION_CLASSES : classesWithRows().length);
    }

    /** The accuracy of always naming the commonest class. */
    public double guessedAccuracy() {
        return Arrays.stream(classesWithRows())
                .mapToDouble(index -> (double) rowsOf(index) / rows)
                .max()
                .orElse(guessedRecall());
    }

    /** Whether the mean recall lies above the 99% interval of guessing. */
    public boolean beatsGuessing() {
        double chance = guessedRecall();
        double variance = classes.isEmpty()
                ? chance / rows
                : Arrays.stream(classesWithRows())
                        .mapToDouble(index -> chance * chance * chance * (1 - chance) / rowsOf(index))
                        .sum();
        return meanRecall() > chance + Z_99 * Math.sqrt(variance * redundancy);
    }

    /** The rows of a true class that were given a class; {@code classes().size()} stands for a reject. */
    public int count(int trueClass, int givenClass) {
        return confusion[trueClass * (classes.size() + 1) + givenClass];
    }

    /** The confusion matrix, a true class at a time. */
    public List<int[]> confusionRows() {
        int width = classes.size() + 1;
        return IntStream.range(0, classes.size())
                .mapToObj(truth -> Arrays.copyOfRange(confusion, truth * width, (truth + 1) * width))
                .toList();
    }

    Document toDocument() {
        return new Document()
                .put("rows", rows)
                .put("correct", correct)
                .put("rejected", rejected)
                .put("redundancy", redundancy)
                .putTexts("classes", classes)
                .put("confusion", confusion)
                .putAll("misses", misses.stream().limit(MAX_STORED_MISSES).toList(), Miss::toDocument);
    }

    static Validation from(Document document) {
        return new Validation(
                document.integer("rows"),
                document.integer("correct"),
                document.integer("rejected"),
                document.texts("classes"),
                document.ints("confusion"),
                document.all("misses", Miss::from),
                document.has("redundancy") ? document.decimal("redundancy") : 1);
    }
}
