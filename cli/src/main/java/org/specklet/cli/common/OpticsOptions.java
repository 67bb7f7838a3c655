package org.specklet.cli.common;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.rig.Rig;
import org.specklet.core.InputException;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.medium.Medium;
import org.specklet.core.model.MediumOptics;
import org.specklet.core.pattern.Levels;
import org.specklet.core.recording.RecordedOptics;
import org.specklet.formats.MediumFiles;
import org.tinylog.Logger;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a command that trains on a bench, a calibrated medium or a recording. */
public final class OpticsOptions {
    @Mixin
    private ConfigOptions configOptions = new ConfigOptions();

    @Option(
            names = "--medium",
            paramLabel = "FILE",
            description = "A calibrated medium (.npy or .mat) in place of the bench. No hardware opens.")
    private @Nullable String medium;

    @Option(
            names = "--recording",
            paramLabel = "FILE",
            description = "A recording in place of the bench. No hardware opens. A classifier can learn from several.")
    private List<Path> recordings = List.of();

    public List<Path> recordings() {
        if (medium != null && !recordings.isEmpty()) {
            throw new InputException("Give --medium or --recording, not both.");
        }
        if (recordings.stream()
                        .map(file -> file.toAbsolutePath().normalize())
                        .distinct()
                        .count()
                < recordings.size()) {
            throw new InputException("A recording is named twice. Its copies would flatter the validation.");
        }
        return recordings;
    }

    public @Nullable Path recording() {
        if (recordings().size() > 1) {
            throw new InputException("This job takes one --recording.");
        }
        return recordings.isEmpty() ? null : recordings.get(0);
    }

    /** With {@code --config} alone, this takes the bench. Its laser stays off until the optics are asked for. */
    public OpticsSource open() {
        return open(Levels.PHASE);
    }

    /** {@code levels} are those of the bench that a medium stands for, when there is no config. */
    public OpticsSource open(Levels levels) {
        Config config = configOptions.given() ? configOptions.load() : null;
        Path recorded = recording();
        if (recorded != null) {
            return new OpticsSource(new RecordedOptics(recorded), null);
        }
        if (medium != null) {
            Medium loaded = MediumFiles.read(medium);
            Logger.info("{} has {} modes of {} inputs", medium, loaded.modes(), loaded.inputs());
            return new OpticsSource(
                    new MediumOptics(
                            loaded,
                            config != null ? Rig.spec(config) : BenchSpec.of(loaded.inputs(), levels, loaded.modes())),
                    null);
        }
        if (config == null) {
            throw new InputException("Name the bench with --config FILE, or give --medium FILE or --recording FILE.");
        }
        Rig rig = Benches.open(config);
        return new OpticsSource(rig.bench(), rig);
    }
}
