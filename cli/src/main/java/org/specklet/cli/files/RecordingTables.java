package org.specklet.cli.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.HeapBudget;
import org.specklet.core.InputException;
import org.specklet.core.bench.Stage;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.RecordingReader;
import org.specklet.core.recording.Setup;
import org.specklet.core.result.Result;
import org.specklet.formats.CsvOutput;
import org.specklet.formats.Npy;
import org.specklet.formats.Row;
import org.specklet.formats.Table;

/** Recordings out to CSV or .npy, and back from a CSV file in which labels were edited or rows deleted. */
final class RecordingTables {
    private static final List<String> CAPTIONS = List.of("seq", "time", "label", "group", "reason");
    /** A spreadsheet may round what it saves. */
    private static final double ROUNDING = 1e-3;

    private RecordingTables() {}

    /** One row a cycle. Readings are scaled to the light of the recording's probes, as training takes them. */
    static void writeCsv(Path recording, Path out) {
        CsvOutput.write(out, csv -> {
            try (RecordingReader reader = RecordingReader.open(recording)) {
                Setup first = reader.setup();
                csv.row(header(first));
                for (Cycle cycle = reader.next(); cycle != null; cycle = reader.next()) {
                    requireSamePlan(recording, first, reader.setup(), cycle);
                    csv.row(cells(cycle, first));
                }
            }
        });
    }

    private static List<String> header(Setup setup) {
        List<String> names = new ArrayList<>(CAPTIONS);
        IntStream.range(0, setup.bench().inputs()).forEach(input -> names.add("p" + input));
        List<Stage> stages = setup.plan().stages();
        for (int stage = 0; stage < stages.size(); stage++) {
            for (int i = 0; i < stages.get(stage).readings(); i++) {
                names.add("e" + stage + "_d" + stages.get(stage).modes()[i]);
            }
        }
        return names;
    }

    private static void requireSamePlan(Path recording, Setup first, Setup now, Cycle cycle) {
        if (now.plan().readings() != first.plan().readings()) {
            throw new InputException(recording + ": its cycles change in size at seq " + cycle.seq()
                    + ", so they make no table. Use `specklet replay` on it.");
        }
    }

    private static List<Object> cells(Cycle cycle, Setup first) {
        Pattern pattern = cycle.pattern();
        List<Object> cells = new ArrayList<>(List.of(
                cycle.seq(),
                Result.formatTime(Instant.ofEpochMilli(cycle.epochMillis())),
                requireNonNullElse(cycle.label(), ""),
                requireNonNullElse(cycle.group(), ""),
                cycle.withheld() == null ? "" : cycle.withheld().wireName()));
        IntStream.range(0, first.bench().inputs())
                .forEach(input -> cells.add(pattern == null ? "" : pattern.get(input)));
        for (float reading : scaled(cycle, first)) {
            cells.add(Float.isNaN(reading) ? "" : reading);
        }
        return cells;
    }

    /** NaN for the exposures that a fault, or an early answer, left out. */
    private static float[] scaled(Cycle cycle, Setup first) {
        float[] readings = new float[first.plan().readings()];
        for (int i = 0; i < readings.length; i++) {
            readings[i] = i < cycle.readings().length ? cycle.readings()[i] * cycle.inverseLightLevel() : Float.NaN;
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
                    Cycle cycle = requireNonNull(reader.next());
                    requireSamePlan(recording, first, reader.setup(), cycle);
                    current[0] = scaled(cycle, first);
                }
                return current[0][index % width];
            });
        }
    }

    /** The label and the group that a row of the table gives to a cycle. */
    record Edit(@Nullable String label, @Nullable String group) {}

    /** The edits by seq. Refuses a table whose rows are not the recording's own. */
    static Map<Long, Edit> editsOf(Path csv, Path recording) {
        try (Table table = Table.open(csv, "seq", "label");
                RecordingReader reader = RecordingReader.open(recording)) {
            Setup first = reader.setup();
            int[] columns = valueColumns(table, first);
            int seq = table.requireColumn("seq");
            int label = table.requireColumn("label");
            int group = table.column("group");
            HeapBudget.require(2 * recording.toFile().length(), "Comparing " + csv + " with " + recording);
            Map<Long, Cycle> cycles = new HashMap<>();
            for (Cycle cycle = reader.next(); cycle != null; cycle = reader.next()) {
                cycles.put(cycle.seq(), cycle);
            }
            Map<Long, Edit> edits = new HashMap<>();
            for (Row row = table.next(); row != null; row = table.next()) {
                Cycle cycle = cycles.remove((long) row.number(seq));
                if (cycle == null || !agrees(row, columns, cells(cycle, first))) {
                    throw row.refusal("is no cycle of " + recording
                            + ", or repeats one. Edit only labels and groups, or delete rows.");
                }
                edits.put(cycle.seq(), new Edit(row.label(label), group < 0 ? cycle.group() : row.optionalText(group)));
            }
            return edits;
        }
    }

    /** Where the table has each column of the export after the captions; -1 for one that was deleted. */
    private static int[] valueColumns(Table table, Setup setup) {
        Map<String, Integer> places = new HashMap<>();
        IntStream.range(0, table.header().size())
                .forEach(column -> places.put(table.header().get(column), column));
        return header(setup).stream()
                .skip(CAPTIONS.size())
                .mapToInt(name -> places.getOrDefault(name, -1))
                .toArray();
    }

    private static boolean agrees(Row row, int[] columns, List<Object> exported) {
        return IntStream.range(0, columns.length)
                .allMatch(i -> exported.get(CAPTIONS.size() + i) instanceof Number value
                        ? columns[i] >= 0 && Math.abs(row.number(columns[i]) - value.doubleValue()) <= ROUNDING
                        : row.text(columns[i]).isEmpty());
    }
}
