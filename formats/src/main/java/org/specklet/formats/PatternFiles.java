package org.specklet.formats;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.ImageRule;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;
import org.specklet.core.pattern.SampleSource;

/**
 * Users' patterns: CSV ("-" is standard input), an array, a folder of pictures or an IDX file. Two-valued patterns come
 * out as ±1. Pictures are binarised by the rule given, or else by one that is chosen from them.
 */
public final class PatternFiles {
    /** For {@code inputs}: take the size from the file. */
    public static final int ANY_SIZE = 0;

    private PatternFiles() {}

    public static Dataset read(Path file) {
        return read(file, ANY_SIZE, null);
    }

    public static Dataset read(Path file, int inputs, @Nullable ImageRule rule) {
        return read(file, inputs, rule, Levels.PHASE);
    }

    /** With {@link Levels#TERNARY}, a file may mix 0 with -1, and its 0 then stays 0. */
    public static Dataset read(Path file, int inputs, @Nullable ImageRule rule, Levels levels) {
        return read(file, null, inputs, rule, levels);
    }

    /** Takes the labels from {@code labelFile}, if there is one. */
    public static Dataset read(
            Path file, @Nullable Path labelFile, int inputs, @Nullable ImageRule rule, Levels levels) {
        return read(file, labelFile, inputs, rule, levels, UnaryOperator.identity());
    }

    /** Reads inputs for a model, by its own rules. */
    public static Dataset read(Path file, @Nullable Path labelFile, Model model, Levels levels) {
        return read(file, labelFile, model.bench().inputs(), model.imageRule(), levels, model::widen);
    }

    private static Dataset read(
            Path file,
            @Nullable Path labelFile,
            int inputs,
            @Nullable ImageRule rule,
            Levels levels,
            UnaryOperator<Pattern> widen) {
        if (PictureFiles.holdsPictures(file)) {
            PictureSamples pictures = pictures(file, labelFile, inputs, rule);
            try (CheckedSamples source = new CheckedSamples(file, pictures, inputs, levels, widen)) {
                return new Dataset(source.all(), pictures.rule());
            }
        }
        List<Caption> labels = LabelFiles.captions(labelFile);
        RawSamples patterns = patterns(file, inputs, widen, labels.size());
        try (CheckedSamples source = new CheckedSamples(file, patterns, inputs, levels, widen)) {
            List<Sample> samples = source.all();
            List<Caption> lined = LabelFiles.linedUp(
                    file, labels, samples.size(), row -> samples.get(row).name());
            for (int row = 0; row < lined.size(); row++) {
                Sample own = samples.get(row);
                Caption caption = lined.get(row).over(new Caption(own.label(), own.group(), own.name()));
                samples.set(row, new Sample(own.pattern(), caption.label(), caption.group(), caption.name()));
            }
            return new Dataset(samples, rule);
        }
    }

    /** Streams the rows in constant memory. On a pipe, opening waits for the first line. */
    public static SampleSource open(Path file, BenchSpec bench, @Nullable Model model) {
        UnaryOperator<Pattern> widen = model == null ? UnaryOperator.identity() : model::widen;
        RawSamples raw = PictureFiles.holdsPictures(file)
                ? pictures(file, null, bench.inputs(), model == null ? null : model.imageRule())
                : patterns(file, bench.inputs(), widen, 0);
        return new CheckedSamples(file, raw, bench.inputs(), bench.levels(), widen);
    }

    /** Writes .npy (values alone) if the name ends so, and otherwise CSV. */
    public static void write(Path file, Dataset data) {
        if (file.toString().toLowerCase(Locale.ROOT).endsWith(".npy")) {
            int inputs = data.inputs();
            List<Pattern> patterns = data.patterns();
            Npy.writeBytes(
                    file,
                    new int[] {data.size(), inputs},
                    index -> patterns.get(index / inputs).get(index % inputs));
        } else {
            CsvOutput.write(file, csv -> writeRows(csv, data));
        }
    }

    /** Writes CSV to standard output. */
    public static void print(Dataset data) {
        CsvOutput.print(csv -> writeRows(csv, data));
    }

    private static PictureSamples pictures(Path file, @Nullable Path labelFile, int inputs, @Nullable ImageRule rule) {
        return new PictureSamples(file, PictureFiles.openRecognised(file, labelFile), inputs, rule);
    }

    private static RawSamples patterns(Path file, int inputs, UnaryOperator<Pattern> widen, int labels) {
        if (!ArrayFiles.isArray(file.toString())) {
            return CsvSamples.open(file);
        }
        IntPredicate fits = size -> inputs == ANY_SIZE
                || size == inputs
                || (size < inputs && widen.apply(Pattern.ones(size)).size() == inputs);
        return new ArraySamples(new ArrayFile(file.toString()), fits, labels);
    }

    private static void writeRows(CsvOutput csv, Dataset data) {
        Map<String, Function<Sample, @Nullable String>> texts = new LinkedHashMap<>();
        texts.put("label", Sample::label);
        texts.put("group", Sample::group);
        texts.values().removeIf(text -> data.samples().stream().allMatch(sample -> text.apply(sample) == null));
        List<Object> cells = new ArrayList<>(texts.keySet());
        IntStream.range(0, data.inputs()).forEach(input -> cells.add("p" + input));
        csv.row(cells);
        for (Sample sample : data.samples()) {
            cells.clear();
            texts.values().forEach(text -> cells.add(Objects.requireNonNullElse(text.apply(sample), "")));
            IntStream.range(0, data.inputs())
                    .forEach(input -> cells.add(sample.pattern().get(input)));
            csv.row(cells);
        }
    }
}
