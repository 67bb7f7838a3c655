package org.specklet.cli.record;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.input.Input;
import org.specklet.app.rig.Rig;
import org.specklet.cli.common.Benches;
import org.specklet.cli.common.ConfigOptions;
import org.specklet.cli.common.InputRows;
import org.specklet.cli.common.Limits;
import org.specklet.cli.common.RandomMasks;
import org.specklet.core.InputException;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.SampleSource;
import org.specklet.core.store.AtomicFile;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "record",
        description = "Keeps raw readings with their labels, to train from later. Run it again to resume.",
        footer = {
            "%nExamples:",
            "  specklet record --config bench.toml --inputs train.csv --out train.rec",
            "  specklet record --config belt.toml --label cracked --group monday --count 200 --out belt.rec"
        })
public final class RecordCommand implements Runnable {

    @Mixin
    private ConfigOptions options;

    @Option(
            names = "--inputs",
            paramLabel = "FILE",
            description =
                    "Patterns to show, or - for standard input. With objects: the specimens, in the order they come.")
    private @Nullable Path inputs;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "FILE",
            description = "The recording. One that exists is added to.")
    private Path out;

    @Option(
            names = "--label",
            paramLabel = "TEXT",
            description = "The class of the objects to come, when their patterns are not known.")
    private @Nullable String label;

    @Option(
            names = "--group",
            paramLabel = "TEXT",
            description = "Their specimen or sitting, which validation keeps together.")
    private @Nullable String group;

    @Option(
            names = "--count",
            paramLabel = "N",
            description = "Stop once the recording holds this many of the rows, or of this label and group.")
    private long count = Long.MAX_VALUE;

    @Option(
            names = "--exposures",
            paramLabel = "E",
            description = "Masks for each input: all ones, then random ones. By default 16, or 1 with a camera.")
    private @Nullable Integer exposures;

    @Option(names = "--model", paramLabel = "FILE", description = "Use this model's masks instead.")
    private @Nullable Path modelFile;

    @Override
    public void run() {
        Config config = options.load();
        BenchSpec bench = Rig.spec(config);
        requireSensible(bench, config.simulated());
        AtomicFile.requireWritable(out);
        Supplier<SampleSource> rows = inputs == null ? null : InputRows.checked(inputs, bench, null);
        EarlierRecording earlier = out.toFile().length() > 0 ? EarlierRecording.scan(out, label, group) : null;
        ExposurePlan plan = plan(bench, earlier);
        if (earlier != null) {
            earlier.requireSame(bench, config.simulated(), plan);
        }
        long done = earlier == null
                ? 0
                : rows == null
                        ? earlier.labelled()
                        : InputRows.isStream(requireNonNull(inputs)) ? 0 : earlier.rowsOf(rows);
        if (done > 0) {
            Logger.info("{} holds {} of these already, and goes on from there", out, done);
        }
        try (Rig rig = Benches.open(config);
                Recorder recorder = new Recorder(
                        config,
                        rig,
                        rows == null ? null : () -> InputRows.skipping(rows.get(), done),
                        new Input(null, label, group, null))) {
            recorder.open(out, plan, earlier, done == 0);
            long added = recorder.record(done, count);
            Logger.info(
                    "Added {} cycles of {} exposures to {}",
                    added,
                    plan.stages().size(),
                    out);
        }
    }

    private void requireSensible(BenchSpec bench, boolean simulated) {
        if (inputs == null && (!bench.objectInBeam() || simulated)) {
            throw new InputException(
                    "Name the patterns with --inputs FILE. Only a real bench with objects can do without.");
        }
        if ((inputs == null) == (label == null) || (inputs != null && group != null)) {
            throw new InputException("Give either --inputs, whose rows have their own labels and groups, or --label.");
        }
        if (exposures != null && modelFile != null) {
            throw new InputException("Give either --exposures or --model.");
        }
        Limits.require("--count", count, 1, Long.MAX_VALUE);
    }

    private ExposurePlan plan(BenchSpec bench, @Nullable EarlierRecording earlier) {
        if (modelFile != null) {
            Model model = Model.load(modelFile);
            model.requireFits(bench, modelFile.toString());
            if (model.plan().readsComparators()) {
                throw new InputException(modelFile + ": reads hardware comparators. Record it with `run --record`.");
            }
            return model.plan();
        }
        if (exposures == null && earlier != null) {
            return earlier.setup().plan();
        }
        return RandomMasks.plan(bench, exposures);
    }
}
