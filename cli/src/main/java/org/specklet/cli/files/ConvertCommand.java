package org.specklet.cli.files;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.ValueType;
import org.specklet.app.rig.Rig;
import org.specklet.cli.common.ConfigOptions;
import org.specklet.cli.memories.WeightsFile;
import org.specklet.core.InputException;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Levels;
import org.specklet.formats.MediumFiles;
import org.specklet.formats.PatternFiles;
import org.specklet.trainer.deepses.MemorySettings;
import org.specklet.trainer.deepses.MemoryTrainer;
import org.specklet.trainer.memories.Memory;
import org.specklet.trainer.memories.Readout;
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
            "A recording becomes .csv or .npy, and a table of readings becomes .rec, with or without a bench. Patterns and pictures become .csv or .npy, a medium .npy, and a model of memories its weights as .csv."
        },
        footer = {
            "%nExamples:",
            "  specklet convert belt.rec belt.csv",
            "  specklet convert logger.csv logger.rec --full-scale 4095"
        })
public final class ConvertCommand implements Runnable {
    @Parameters(index = "0", paramLabel = "FROM", description = "The file to read.")
    private String from;

    @Parameters(index = "1", paramLabel = "TO", description = "The file to write.")
    private Path to;

    @Mixin
    private ConfigOptions options;

    @Mixin
    private TableImport tableImport;

    @Option(
            names = "--labels",
            paramLabel = "FILE",
            description = "Labels that are kept apart from the patterns or pictures.")
    private @Nullable Path labels;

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
            case "READINGS to rec", "PATTERNS to rec" ->
                tableImport.run(source, to, options.given() ? options.load() : null);
            case "PATTERNS to csv",
                    "READINGS to csv",
                    "READINGS to npy",
                    "PATTERNS to npy",
                    "ARRAY to csv",
                    "ARRAY to npy" -> PatternFiles.write(to, patterns(source));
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

    private Dataset patterns(Path source) {
        if (!options.given()) {
            return PatternFiles.read(source, labels, PatternFiles.ANY_SIZE, null, Levels.TERNARY);
        }
        BenchSpec bench = Rig.spec(options.load());
        return PatternFiles.read(source, labels, bench.inputs(), null, bench.levels());
    }
}
