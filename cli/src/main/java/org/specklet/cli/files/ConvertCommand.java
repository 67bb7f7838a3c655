package org.specklet.cli.files;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.config.ValueType;
import org.specklet.app.rig.Rig;
import org.specklet.cli.common.ConfigOptions;
import org.specklet.cli.common.RandomMasks;
import org.specklet.cli.storage.WeightsFile;
import org.specklet.core.InputException;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.model.Model;
import org.specklet.core.recording.Setup;
import org.specklet.formats.MediumFiles;
import org.specklet.formats.PatternFiles;
import org.specklet.trainer.deepses.MemorySettings;
import org.specklet.trainer.deepses.MemoryTrainer;
import org.specklet.trainer.storage.Memory;
import org.specklet.trainer.storage.Readout;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Moves data between our formats and common ones. */
@Command(
        name = "convert",
        description = {
            "Converts a file, by what it is and by the new name's ending.",
            "A recording becomes .csv or .npy, and a logger's CSV becomes .rec. Patterns and pictures become .csv or .npy, a medium .npy, and a model of memories its weights as .csv."
        },
        footer = {
            "%nExamples:",
            "  specklet convert belt.rec belt.csv",
            "  specklet convert logger.csv belt.rec --config belt.toml --full-scale 4096"
        })
public final class ConvertCommand implements Runnable {
    @Parameters(index = "0", paramLabel = "FROM", description = "The file to read.")
    private String from;

    @Parameters(index = "1", paramLabel = "TO", description = "The file to write.")
    private Path to;

    @Mixin
    private ConfigOptions options;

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

    @Override
    public void run() {
        String ending = to.toString().toLowerCase(Locale.ROOT).replaceFirst(".*\\.", "");
        FileKind kind = FileKind.of(from);
        Path source = Path.of(from);
        if (source.toAbsolutePath().normalize().equals(to.toAbsolutePath().normalize())) {
            throw new InputException(to + ": is the file to read. Name a new one.");
        }
        switch (kind.name() + " to " + ending) {
            case "RECORDING to csv" -> RecordingTables.writeCsv(source, to);
            case "RECORDING to npy" -> RecordingTables.writeNpy(source, to);
            case "PATTERNS to rec" -> importRecording(source);
            case "PATTERNS to csv", "PATTERNS to npy", "ARRAY to csv", "ARRAY to npy" ->
                PatternFiles.write(
                        to,
                        PatternFiles.read(
                                source,
                                options.given() ? Rig.spec(options.load()).inputs() : PatternFiles.ANY_SIZE,
                                null));
            case "MEDIUM to npy" -> MediumFiles.write(to, MediumFiles.read(from));
            case "MODEL to csv" -> WeightsFile.write(to, memories(Model.load(source)));
            default ->
                throw new InputException(from + ": is of the kind \"" + ValueType.spelling(kind)
                        + "\", which cannot become ." + ending + ". See `specklet convert --help`.");
        }
        Logger.info("Wrote {}", to);
    }

    private List<Memory> memories(Model model) {
        if (!MemorySettings.describes(model.recipe())) {
            throw new InputException(from + ": was made by " + model.recipe().method()
                    + ". Only deep-ses and cam models hold 4-bit memories.");
        }
        List<Memory> memories = Readout.memoriesOf(model);
        return IntStream.range(0, memories.size())
                .mapToObj(row -> memories.get(row)
                        .labelled(MemoryTrainer.rowsOf(model).samples().get(row).label()))
                .toList();
    }

    private void importRecording(Path csv) {
        Config config = options.load();
        BenchSpec bench = Rig.spec(config);
        if (!(fullScale > 0)) {
            throw new InputException("--full-scale must be above 0.");
        }
        if (Files.exists(to)) {
            throw new InputException(to + ": exists already, and a recording is never overwritten. Name a new file.");
        }
        RecordingTables.readCsv(
                csv,
                to,
                readings -> {
                    ExposurePlan plan = maskFile == null
                            ? RandomMasks.plan(bench, Math.max(1, readings / bench.modes()))
                            : ExposurePlan.of(
                                    PatternFiles.read(maskFile, bench.inputs(), null, bench.levels())
                                            .patterns(),
                                    IntStream.range(0, bench.modes()).toArray());
                    if (plan.readings() != readings) {
                        throw new InputException(csv + ": has " + readings + " columns of readings, and "
                                + plan.stages().size() + " masks on " + bench.modes() + " detectors give "
                                + plan.readings() + ". Remove any other column, or name it \"time\".");
                    }
                    return new Setup(config.get(DeviceKeys.ID), config.simulated(), bench, plan, null, null);
                },
                logged -> (logged - dark) / fullScale);
    }
}
