package org.specklet.cli.memories;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.ValueType;
import org.specklet.app.rig.DmdWiring;
import org.specklet.app.rig.Rig;
import org.specklet.cli.common.Benches;
import org.specklet.cli.common.ConfigOptions;
import org.specklet.cli.common.ConsoleProgress;
import org.specklet.cli.common.OutputKind;
import org.specklet.cli.report.ModelFiles;
import org.specklet.core.InputException;
import org.specklet.core.bench.Bench;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.model.Bits;
import org.specklet.core.model.Model;
import org.specklet.core.model.Probes;
import org.specklet.core.model.Threshold;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Sample;
import org.specklet.formats.PatternFiles;
import org.specklet.trainer.imported.LabModel;
import org.specklet.trainer.memories.Memory;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Turns a lab's own weights into a model. */
@Command(
        name = "import",
        description = "Makes a model of your own modes, weights and thresholds, to run as you wrote them.",
        footer = {"%nExample:", "  specklet import --config bench.toml --weights weights.csv --out lab.model"})
public final class ImportCommand implements Runnable {
    @Mixin
    private ConfigOptions options;

    @Option(
            names = "--weights",
            required = true,
            paramLabel = "FILE",
            description = "Rows of memory, mode (or row, column) and weight: CSV, .npy or .mat.")
    private String weights;

    @Option(
            names = "--mode-list",
            paramLabel = "FILE",
            description = "The modes, if they are a matrix of their own: a row for each memory, as --weights then is.")
    private @Nullable String modeList;

    @Option(
            names = "--thresholds",
            paramLabel = "FILE",
            description = "One for each memory's weighted sum, or one for all.")
    private @Nullable String thresholds;

    @Option(
            names = "--full-scale",
            paramLabel = "X",
            description = "A saturated reading in the thresholds' unit, such as 255 or 3.3. By default 1.")
    private double fullScale = 1;

    @Option(names = "--one-based", description = "Modes, rows and columns count from 1, as in MATLAB.")
    private boolean oneBased;

    @Option(
            names = "--rule",
            paramLabel = "best|integrate|bits",
            description =
                    "How sums become a label. By default best; with thresholds, bits for one memory and integrate for shared labels.")
    private LabModel.@Nullable Rule rule;

    @Option(names = "--analog", description = "Let the selector apply the weights, one exposure a memory.")
    private boolean analog;

    @Option(
            names = "--data",
            paramLabel = "FILE",
            description = "Labelled patterns of the same classes. After drift, the model then heals by storing them.")
    private @Nullable Path dataFile;

    @Option(
            names = "--offline",
            description = "Open no hardware. The device then takes the speckle at its first start as the right one.")
    private boolean offline;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The model to write.")
    private Path out;

    @Override
    public void run() {
        Config config = options.load();
        BenchSpec bench = Rig.spec(config);
        if (!(fullScale > 0 && Double.isFinite(fullScale))) {
            throw new InputException("--full-scale must be above 0.");
        }
        WeightsFile file = new WeightsFile(weights, bench.modes(), bench.frameWidth(), oneBased);
        Map<Integer, Memory> numbered = modeList == null ? file.read() : file.readWithModes(modeList);
        List<Memory> memories = numbered.entrySet().stream()
                .map(entry -> entry.getValue()
                        .labelled(requireNonNullElse(
                                entry.getValue().label(), entry.getKey().toString())))
                .toList();
        List<Threshold> bounds = thresholds == null
                ? List.of()
                : ThresholdsFile.read(thresholds, List.copyOf(numbered.keySet()), fullScale);
        if (analog) {
            requireRoutable(config, memories);
        }
        warnOfUnreachable(memories, bounds);
        LabModel.Rule chosen = rule(memories, !bounds.isEmpty());
        OutputKind.MODEL.requireWritable(out);
        LabModel lab = new LabModel(memories, bounds, chosen);
        Dataset rows = dataFile == null ? null : rows(dataFile, bench, lab);
        Model model = offline ? lab.toModel(bench, analog, rows, plan -> null) : onBench(config, lab, rows);
        if (model.recipe().data() == null) {
            Logger.warn(
                    "No patterns are known for this model, so it cannot heal: after drift it gives no labels. See --data.");
        }
        ModelFiles.save(model, out);
        Logger.info("Wrote model {} to {}, with the rule \"{}\"", model.id(), out, ValueType.spelling(chosen));
    }

    /** Probes pin the speckle that the weights are for, so that drift before the first run is seen too. */
    private Model onBench(Config config, LabModel lab, @Nullable Dataset rows) {
        try (Rig rig = Benches.open(config)) {
            Bench bench = rig.bench();
            bench.start();
            return lab.toModel(
                    bench.spec(),
                    analog,
                    rows != null ? rows : lab.storedPatterns(bench, new ConsoleProgress()),
                    plan -> Probes.capture(bench, plan));
        }
    }

    private static Dataset rows(Path file, BenchSpec bench, LabModel lab) {
        Dataset rows = PatternFiles.read(file, bench.inputs(), null, bench.levels());
        if (lab.rule() == LabModel.Rule.BITS) {
            throw new InputException(
                    "--data heals classes, not bits. Leave it out, or use `specklet train receptron`.");
        }
        if (!rows.samples().stream()
                .map(Sample::label)
                .collect(Collectors.toSet())
                .equals(lab.memories().stream().map(Memory::label).collect(Collectors.toSet()))) {
            throw new InputException(
                    file + ": its labels are not those of the memories. Give rows for each of theirs, and no others.");
        }
        return rows;
    }

    private static void warnOfUnreachable(List<Memory> memories, List<Threshold> bounds) {
        IntStream.range(0, bounds.size())
                .filter(index -> bounds.get(index).lower()
                        > Arrays.stream(memories.get(index).weights())
                                .filter(weight -> weight > 0)
                                .sum())
                .findFirst()
                .ifPresent(index -> Logger.warn(
                        "Memory {} stays below its threshold even with every detector saturated. If the thresholds are in counts or volts, give --full-scale.",
                        memories.get(index).label()));
    }

    private LabModel.Rule rule(List<Memory> memories, boolean bounded) {
        boolean sharedLabels = memories.stream().map(Memory::label).distinct().count() < memories.size();
        if (rule == LabModel.Rule.BITS && (!bounded || sharedLabels || memories.size() > Bits.MAX_BITS)) {
            throw new InputException("--rule bits needs --thresholds, and at most " + Bits.MAX_BITS
                    + " memories, each with a label of its own.");
        }
        if (!bounded && memories.size() == 1) {
            throw new InputException(weights + ": holds one memory, which would name every input. Add --thresholds.");
        }
        return rule != null
                ? rule
                : !bounded
                        ? LabModel.Rule.BEST
                        : memories.size() == 1
                                ? LabModel.Rule.BITS
                                : sharedLabels ? LabModel.Rule.INTEGRATE : LabModel.Rule.BEST;
    }

    private void requireRoutable(Config config, List<Memory> memories) {
        if (DmdWiring.selector(config) == null) {
            throw new InputException(config.source() + ": has no [selector] table, which --analog needs.");
        }
        for (Memory memory : memories) {
            if (Arrays.stream(memory.modes()).distinct().count() < memory.modes().length
                    || !memory.hasFourBitWeights()) {
                throw new InputException(weights + ": mirrors cannot show memory " + memory.label()
                        + ". Name each mode once, with a weight of 0/15 to 15/15, or leave out --analog.");
            }
        }
    }
}
