package org.specklet.cli.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.Stage;
import org.specklet.core.math.Rows;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.RecordingReader;
import org.specklet.core.recording.RecordingWriter;
import org.specklet.core.recording.Setup;
import org.specklet.core.result.Result;
import org.specklet.formats.CsvOutput;
import org.specklet.formats.Npy;
import org.specklet.formats.Row;
import org.specklet.formats.Table;

/** Recordings as tables: ours out to CSV or .npy, and other loggers' in from CSV. */
final class RecordingTables {
    private static final Set<String> NOT_READINGS =
            Set.of("seq", "time", "timestamp", "date", "index", "id", "row", "label", "class", "group", "reason");

    private RecordingTables() {}

    /** One row a cycle. Readings are scaled to the light of the recording's probes, as training takes them. */
    static void writeCsv(Path recording, Path out) {
        CsvOutput.write(out, csv -> {
            try (RecordingReader reader = RecordingReader.open(recording)) {
                Setup first = reader.setup();
                List<Object> cells = new ArrayList<>(List.of("seq", "time", "label", "group", "reason"));
                IntStream.range(0, first.bench().inputs()).forEach(input -> cells.add("p" + input));
                List<Stage> stages = first.plan().stages();
                for (int stage = 0; stage < stages.size(); stage++) {
                    for (int i = 0; i < stages.get(stage).readings(); i++) {
                        cells.add("e" + stage + "_d" + stages.get(stage).modes()[i]);
                    }
                }
                csv.row(cells);
                for (Cycle cycle = reader.next(); cycle != null; cycle = reader.next()) {
                    csv.row(cells(cycle, first, recording));
                }
            }
        });
    }

    private static List<Object> cells(Cycle cycle, Setup first, Path recording) {
        Pattern pattern = cycle.pattern();
        List<Object> cells = new ArrayList<>(List.of(
                cycle.seq(),
                Result.formatTime(Instant.ofEpochMilli(cycle.epochMillis())),
                requireNonNullElse(cycle.label(), ""),
                requireNonNullElse(cycle.group(), ""),
                cycle.withheld() == null ? "" : cycle.withheld().wireName()));
        IntStream.range(0, first.bench().inputs())
                .forEach(input -> cells.add(pattern == null ? "" : pattern.get(input)));
        for (float reading : scaled(cycle, first, recording)) {
            cells.add(Float.isNaN(reading) ? "" : reading);
        }
        return cells;
    }

    /** NaN where a fault cut the cycle short. */
    private static float[] scaled(Cycle cycle, Setup first, Path recording) {
        float[] readings = new float[first.plan().readings()];
        if (cycle.readings().length == 0) {
            Arrays.fill(readings, Float.NaN);
        } else if (cycle.readings().length == readings.length) {
            Rows.scale(cycle.readings(), cycle.lightScale(), readings);
        } else {
            throw new InputException(recording + ": its cycles change in size at seq " + cycle.seq()
                    + ", so they make no table. Use `specklet replay` on it.");
        }
        return readings;
    }

    /** A float32 array of (cycles, readings). */
    static void writeNpy(Path recording, Path out) {
        int count = 0;
        try (RecordingReader reader = RecordingReader.open(recording)) {
            while (reader.next() != null) {
                count++;
            }
        }
        try (RecordingReader reader = RecordingReader.open(recording)) {
            Setup first = reader.setup();
            int width = first.plan().readings();
            float[][] current = new float[1][];
            Npy.writeFloats(out, new int[] {count, width}, index -> {
                if (index % width == 0) {
                    current[0] = scaled(requireNonNull(reader.next()), first, recording);
                }
                return current[0][index % width];
            });
        }
    }

    /**
     * Makes a recording of a table with a row for each cycle, whose readings run exposure by exposure.
     *
     * @param setupFor gives the setup for so many readings
     * @param toShare turns a logged number into a reading
     */
    static void readCsv(Path csv, Path out, IntFunction<Setup> setupFor, DoubleUnaryOperator toShare) {
        try (Table table = Table.open(csv, "label", "class", "group", "seq")) {
            int label = table.requireColumn("label", "class");
            int group = table.column("group");
            int reason = table.column("reason");
            List<String> header = table.header();
            IntPredicate isInput = column -> header.get(column).matches("p\\d+");
            int[] inputs = table.inNamedOrder(IntStream.range(0, header.size()).filter(isInput));
            int[] readings = table.inNamedOrder(IntStream.range(0, header.size())
                    .filter(isInput.negate())
                    .filter(column -> !NOT_READINGS.contains(header.get(column))));
            Setup setup = setupFor.apply(readings.length);
            if (inputs.length != 0 && inputs.length != setup.bench().inputs()) {
                throw table.refusal(
                        "has " + inputs.length + " columns named like p0, which hold the pattern, and the bench has "
                                + setup.bench().inputs() + " inputs. Rename them if they are readings.");
            }
            RecordingWriter.writeWhole(out, setup, sink -> {
                long seq = 0;
                for (Row row = table.next(); row != null; row = table.next()) {
                    if (row.text(reason).isEmpty()) {
                        sink.accept(new Cycle(
                                ++seq,
                                0,
                                pattern(row, inputs, setup.bench()),
                                row.label(label),
                                row.optionalText(group),
                                readings(row, readings, toShare),
                                1,
                                null,
                                null));
                    }
                }
                if (seq == 0) {
                    throw table.refusal("holds no cycles. Give a row for each.");
                }
            });
        }
    }

    private static @Nullable Pattern pattern(Row row, int[] columns, BenchSpec bench) {
        if (columns.length == 0 || row.text(columns[0]).isEmpty()) {
            return null;
        }
        Pattern written = row.pattern(columns);
        return bench.levels() == Levels.TERNARY && !bench.objectInBeam()
                ? written
                : Pattern.generate(columns.length, input -> written.get(input) > 0 ? 1 : -1);
    }

    private static float[] readings(Row row, int[] columns, DoubleUnaryOperator toShare) {
        float[] readings = new float[columns.length];
        for (int i = 0; i < readings.length; i++) {
            readings[i] = (float) toShare.applyAsDouble(row.number(columns[i]));
            if (Math.abs(readings[i]) > 100) {
                throw row.refusal(
                        columns[i],
                        "this is far beyond full scale. Say what a saturated reading is with --full-scale, or name the column \"time\" if it is no reading.");
            }
        }
        return readings;
    }
}
