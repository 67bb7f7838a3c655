package org.specklet.cli.files;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.rig.Rig;
import org.specklet.cli.common.Benches;
import org.specklet.cli.common.RandomMasks;
import org.specklet.core.InputException;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.model.Probes;
import org.specklet.core.pattern.Levels;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.RecordingWriter;
import org.specklet.core.recording.Setup;
import org.specklet.formats.LoggerTable;
import org.specklet.formats.Numbers;
import org.specklet.formats.PatternFiles;
import org.tinylog.Logger;
import picocli.CommandLine.Option;

/** Makes a recording of a table of readings, and the options that say how. */
final class TableImport {
    /** An exported reading is scaled for the laser's power, which can carry it past full scale. */
    private static final double MAX_LIGHT_SCALE = 2;

    @Option(
            names = "--readings",
            paramLabel = "NAME",
            split = ",",
            description = "The columns that hold readings, such as 'ch*,NIR'. By default, the table tells.")
    private List<String> readings = List.of();

    @Option(
            names = "--masks",
            paramLabel = "FILE",
            description = "The masks that a logger's readings were taken with. By default, those that `record` shows.")
    private @Nullable Path maskFile;

    @Option(
            names = "--full-scale",
            paramLabel = "X",
            description = "A saturated reading in the logger's unit. By default 1.")
    private double fullScale = 1;

    @Option(names = "--dark", paramLabel = "X", description = "The logger's reading with the laser off. By default 0.")
    private double dark;

    @Option(
            names = "--probe-bench",
            description =
                    "Light the bench and read its speckle now, with the beam empty, so that a model from these readings can be watched for drift. The bench must be as it was when they were logged.")
    private boolean probeBench;

    @Option(
            names = "--from",
            paramLabel = "FILE",
            description =
                    "The recording that the table was converted from. It is copied with the table's labels and groups, and without deleted rows. By default, the .rec of the same name.")
    private @Nullable Path original;

    void run(Path csv, Path out, @Nullable Config config) {
        if (!(fullScale > 0 && Double.isFinite(fullScale) && Double.isFinite(dark))) {
            throw new InputException("--full-scale must be above 0, and --dark a number.");
        }
        if (Files.exists(out)) {
            throw new InputException(out + ": exists already, and a recording is never overwritten. Name a new file.");
        }
        if (config == null && (probeBench || maskFile != null)) {
            throw new InputException("--probe-bench and --masks need the bench. Name it with --config FILE.");
        }
        if (original != null) {
            copyEdited(csv, original, RecordingTables.editsOf(csv, original), out);
        } else if (!copiedNamesake(csv, out)) {
            importReadings(csv, out, config);
        }
    }

    private static boolean copiedNamesake(Path csv, Path out) {
        Path namesake = csv.resolveSibling(String.valueOf(csv.getFileName()).replaceFirst("\\.\\w+$", "") + ".rec");
        if (!Files.isRegularFile(namesake)) {
            return false;
        }
        Map<Long, RecordingTables.Edit> edits;
        try {
            edits = RecordingTables.editsOf(csv, namesake);
        } catch (InputException differs) {
            Logger.info("{} is not a table of {}, so it is imported by itself.", csv, namesake);
            return false;
        }
        copyEdited(csv, namesake, edits, out);
        return true;
    }

    /** A table holds only the cycles. Copying keeps all else, whatever a recording carries. */
    private static void copyEdited(Path csv, Path recording, Map<Long, RecordingTables.Edit> edits, Path out) {
        if (edits.isEmpty()) {
            throw noCycles(csv);
        }
        RecordingWriter.copy(recording, out, cycle -> {
            RecordingTables.Edit edit = edits.get(cycle.seq());
            return edit == null ? null : cycle.withLabel(edit.label(), edit.group());
        });
        Logger.info(
                "Took {} cycles with their labels and groups from {}, and all else from {}.",
                edits.size(),
                csv,
                recording);
    }

    private void importReadings(Path csv, Path out, @Nullable Config config) {
        LoggerTable table = new LoggerTable(
                csv, readings, config == null ? 0 : Rig.spec(config).modes());
        if (table.highestReading() > fullScale * (table.isExport() ? MAX_LIGHT_SCALE : 1)) {
            throw new InputException(csv + ": its readings reach " + Numbers.show(table.highestReading())
                    + ", beyond the full scale of " + Numbers.show(fullScale)
                    + ". Say what a saturated reading is with --full-scale, such as 3.3, 4095 or 65535.");
        }
        Setup setup = config == null ? withoutBench(table) : onBench(csv, table, config);
        RecordingWriter.writeWhole(out, setup, sink -> {
            AtomicLong seq = new AtomicLong();
            table.forEach(logged -> (logged - dark) / fullScale, (written, label, group, shares) -> {
                Pattern pattern = written == null || config == null ? null : asShown(written, setup.bench());
                sink.accept(new Cycle(seq.incrementAndGet(), 0, pattern, label, group, shares, 1, null, null));
            });
            if (seq.get() == 0) {
                throw noCycles(csv);
            }
        });
        if (table.isExport() && !probeBench) {
            Logger.warn(
                    "{} came from a recording, whose probes and calibration a table cannot hold. Name it with --from to keep them.",
                    csv);
        }
    }

    /** Its columns stand in for a bench, so a model from it fits only tables with the same ones. */
    private static Setup withoutBench(LoggerTable table) {
        int named = table.namedDetectors();
        int detectors = named > 0 && table.readings() % named == 0 ? named : table.readings();
        int exposures = table.readings() / detectors;
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(exposures);
        BenchSpec columns =
                BenchSpec.ofTable(bits, detectors, table.describeReadings().toLowerCase(Locale.ROOT));
        // The masks are not known. These only tell the exposures apart.
        ExposurePlan plan = ExposurePlan.of(
                IntStream.range(0, exposures)
                        .mapToObj(exposure -> Pattern.generate(bits, bit -> 2 * (exposure >> bit & 1) - 1))
                        .toList(),
                IntStream.range(0, detectors).toArray());
        return new Setup("table", false, columns, plan, null, null);
    }

    private Setup onBench(Path csv, LoggerTable table, Config config) {
        BenchSpec bench = Rig.spec(config);
        ExposurePlan plan = maskFile == null
                ? RandomMasks.plan(bench, Math.max(1, table.readings() / bench.modes()))
                : ExposurePlan.of(
                        PatternFiles.read(maskFile, bench.inputs(), null, bench.levels())
                                .patterns(),
                        IntStream.range(0, bench.modes()).toArray());
        if (table.namedDetectors() != 0 && table.namedDetectors() != bench.modes()) {
            throw new InputException(
                    csv + ": its columns name " + table.namedDetectors() + " detectors, and the bench has "
                            + bench.modes() + ". Give the config of its own bench, or none.");
        }
        if (plan.readings() != table.readings()) {
            throw new InputException(
                    csv + ": has " + table.readings() + " columns of readings (" + table.describeReadings()
                            + "), and " + plan.stages().size() + " masks on " + bench.modes() + " detectors give "
                            + plan.readings()
                            + ". Name the right ones with --readings, or leave out --config.");
        }
        if (table.inputs() != 0 && table.inputs() != bench.inputs()) {
            throw new InputException(csv + ": has " + table.inputs()
                    + " columns named like p0, which hold the pattern, and the bench has " + bench.inputs()
                    + " inputs. If they are readings, add --readings 'p*'.");
        }
        return new Setup(config.get(DeviceKeys.ID), false, bench, plan, probeBench ? probes(config, plan) : null, null);
    }

    private static Probes probes(Config config, ExposurePlan plan) {
        try (Rig rig = Benches.open(config)) {
            rig.bench().start();
            return Probes.capture(rig.bench(), plan);
        }
    }

    private static Pattern asShown(Pattern written, BenchSpec bench) {
        return bench.levels() == Levels.TERNARY && !bench.objectInBeam()
                ? written
                : Pattern.generate(written.size(), input -> written.get(input) > 0 ? 1 : -1);
    }

    private static InputException noCycles(Path csv) {
        return new InputException(csv + ": holds no cycles. Give a row for each.");
    }
}
