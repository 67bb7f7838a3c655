package org.specklet.core.pattern;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.math.RowSource;
import org.specklet.core.store.Document;

/**
 * Rows of equal size.
 *
 * @param imageRule the rule that made the patterns, if they came from pictures
 */
public record Dataset(List<Sample> samples, @Nullable ImageRule imageRule) {
    public Dataset {
        if (!(samples instanceof PackedSamples)) {
            samples = List.copyOf(samples);
            if (samples.stream()
                            .map(sample -> sample.pattern().size())
                            .distinct()
                            .count()
                    != 1) {
                throw new IllegalArgumentException("a dataset needs rows, all of one size");
            }
        }
    }

    public Dataset(List<Sample> samples) {
        this(samples, null);
    }

    /** The patterns' values, for a job that reads them again and again. Safe to share between threads. */
    public RowSource values() {
        return samples instanceof PackedSamples packed
                ? packed::unpack
                : (row, into) -> samples.get(row).pattern().copyTo(into);
    }

    public int size() {
        return samples.size();
    }

    public int inputs() {
        return samples.get(0).pattern().size();
    }

    public List<Pattern> patterns() {
        return new AbstractList<>() {
            @Override
            public Pattern get(int row) {
                return samples.get(row).pattern();
            }

            @Override
            public int size() {
                return samples.size();
            }
        };
    }

    /** The distinct labels, sorted. */
    public List<String> classes() {
        return samples.stream()
                .map(Sample::label)
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList();
    }

    public Document toDocument() {
        byte[] bits = PackedSamples.pack(samples);
        return new Document()
                .put("inputs", inputs())
                .put("bits", bits)
                .put("patterns", bits == null ? Pattern.flatten(patterns()) : null)
                .putTexts("labels", column(Sample::label))
                .putTexts("groups", column(Sample::group))
                .put("image_rule", imageRule == null ? null : imageRule.toDocument());
    }

    public static Dataset from(Document document) {
        return new Dataset(samples(document), document.optional("image_rule", ImageRule::from));
    }

    private static List<Sample> samples(Document document) {
        int inputs = document.integer("inputs");
        List<String> labels = document.texts("labels");
        List<String> groups = document.texts("groups");
        if (document.has("bits")) {
            return new PackedSamples(inputs, document.bytes("bits"), labels, groups);
        }
        List<Pattern> patterns = Pattern.split(document.bytes("patterns"), inputs);
        return IntStream.range(0, patterns.size())
                .mapToObj(row -> new Sample(patterns.get(row), cell(labels, row), cell(groups, row)))
                .toList();
    }

    private List<String> column(Function<Sample, @Nullable String> cell) {
        List<String> cells = samples.stream()
                .map(sample -> Objects.requireNonNullElse(cell.apply(sample), ""))
                .toList();
        return cells.stream().allMatch(String::isEmpty) ? List.of() : cells;
    }

    static @Nullable String cell(List<String> column, int row) {
        return row >= column.size() || column.get(row).isEmpty() ? null : column.get(row);
    }
}
