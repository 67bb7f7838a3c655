package org.specklet.cli.record;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.input.Input;
import org.specklet.app.input.InputReader;
import org.specklet.app.rig.Rig;
import org.specklet.app.rig.SimulatorKeys;
import org.specklet.cli.common.Benches;
import org.specklet.cli.common.ConfigOptions;
import org.specklet.cli.common.InputRows;
import org.specklet.cli.common.Limits;
import org.specklet.cli.common.RandomMasks;
import org.specklet.core.InputException;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.model.Model;
import org.specklet.core.recording.Setup;
import org.specklet.core.store.AtomicFile;
import org.specklet.trainer.pictures.Recovery;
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
                    "Patterns to show, or - for standard input. With objects: the specimens, in the order they come, as patterns or pictures.")
    private @Nullable Path inputs;

    @Option(
            names = "--labels",
            paramLabel = "FILE",
            description = "The labels, and perhaps groups, of --inputs that hold none.")
    private @Nullable Path labels;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "FILE",
            description = "The recording. One that exists is added to.")
    private Path out;

    @Option(names = "--label", paramLabel = "TEXT", description = "The class of all the objects to come.")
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
            description =
                    "Masks for each input: all ones, then random ones. By default enough to recover an object's picture; 16 for patterns, or 1 with a camera.")
    private @Nullable Integer exposures;

    @Option(names = "--model", paramLabel = "FILE", description = "Use this model's masks instead.")
    private @Nullable Path modelFile;

    @Override
    public void run() {
        Config config = options.load();
        BenchSpec bench = Rig.spec(config);
        if (inputs == null && label != null && config.simulated()) {
            inputs = config.find(SimulatorKeys.INPUTS);
        }
        requireSensible(bench, config.simulated());
        AtomicFile.requireWritable(out);
        Supplier<InputReader> rows = inputs == null ? null : InputRows.checked(inputs, labels, bench, null);
        boolean pictures = inputs != null && InputRows.areObjectPictures(inputs, bench);
        String sitting = pictures ? digest(requireNonNull(rows)) : null;
        EarlierRecording earlier = out.toFile().length() > 0 ? EarlierRecording.scan(out, label, group, sitting) : null;
        long done = earlier == null ? 0 : alreadyIn(earlier, rows, pictures);
        if (done > 0) {
            Logger.info("{} holds {} of these already, and goes on from there", out, done);
        }
        try (Rig rig = Benches.open(config)) {
            boolean survey = earlier == null
                    ? (pictures || inputs == null)
                            && bench.frameWidth() == 0
                            && rig.bench().showsAnyPattern()
                    : earlier.setup().emptyBeam() != null;
            ExposurePlan plan = plan(bench, earlier, survey);
            if (earlier != null) {
                earlier.requireSame(bench, config.simulated(), plan);
            }
            Setup blank = new Setup(
                            config.get(DeviceKeys.ID),
                            config.simulated(),
                            rig.bench().spec(),
                            plan,
                            null,
                            null)
                    .inSitting(sitting);
            try (Recorder recorder = new Recorder(
                    config,
                    rig,
                    rows == null ? null : () -> InputRows.skipping(rows.get(), done),
                    new Input(null, null, label, group, null),
                    blank,
                    survey)) {
                recorder.open(out, earlier, done == 0);
                Logger.info(
                        "Added {} cycles of {} exposures to {}",
                        recorder.record(done, count),
                        plan.stages().size(),
                        out);
            }
        }
    }

    private long alreadyIn(EarlierRecording earlier, @Nullable Supplier<InputReader> rows, boolean pictures) {
        if (rows == null || pictures) {
            return earlier.alike();
        }
        return InputRows.isStream(requireNonNull(inputs)) ? 0 : earlier.rowsOf(rows, label, group);
    }

    /** Tells these pictures from any others, since the recording does not keep them. */
    private String digest(Supplier<InputReader> rows) {
        long digest = Objects.hash(label, group);
        try (InputReader source = rows.get()) {
            for (Input row = source.next(); row != null; row = source.next()) {
                digest = EarlierRecording.fold(
                        digest, Arrays.hashCode(requireNonNull(row.picture()).pixels()), row.label(), row.group());
            }
        }
        return Long.toHexString(digest);
    }

    private void requireSensible(BenchSpec bench, boolean simulated) {
        if (inputs == null && !bench.objectInBeam()) {
            throw new InputException("Name the patterns with --inputs FILE. Only a bench with objects can do without.");
        }
        if (inputs == null && simulated) {
            throw new InputException(
                    "A simulated bench needs pictures of its objects: name them with --inputs or simulator.inputs. `specklet shapes` draws some.");
        }
        if (inputs == null && (label == null || labels != null)) {
            throw new InputException("Name the class of the objects with --label, or list them with --inputs.");
        }
        if (label != null && labels != null) {
            throw new InputException("Give either --label or --labels.");
        }
        if (inputs != null && (label != null || group != null) && !bench.objectInBeam()) {
            throw new InputException("Give either --inputs, whose rows have their own labels and groups, or --label.");
        }
        if (exposures != null && modelFile != null) {
            throw new InputException("Give either --exposures or --model.");
        }
        Limits.require("--count", count, 1, Long.MAX_VALUE);
    }

    private ExposurePlan plan(BenchSpec bench, @Nullable EarlierRecording earlier, boolean survey) {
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
        if (!survey) {
            return RandomMasks.plan(bench, exposures);
        }
        int needed = Recovery.exposures(bench, Recovery.MIN_READINGS_PER_CELL);
        if (exposures != null && exposures < needed) {
            Logger.warn(
                    "A picture needs {} exposures. With {}, a model from this recording cannot heal.",
                    needed,
                    exposures);
        }
        return RandomMasks.plan(
                bench,
                requireNonNullElse(
                        exposures, RandomMasks.atLeast(Recovery.exposures(bench, Recovery.READINGS_PER_CELL))));
    }
}
