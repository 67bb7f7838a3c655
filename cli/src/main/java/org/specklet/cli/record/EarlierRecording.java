package org.specklet.cli.record;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.specklet.app.input.Input;
import org.specklet.app.input.InputReader;
import org.specklet.core.InputException;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.RecordingReader;
import org.specklet.core.recording.Setup;

/**
 * What {@code record} must know of a recording to go on with it. Each use of {@code record} that does not resume the
 * last one starts a sitting, with a setup of its own.
 *
 * @param alike cycles of the sitting in question or, if it has no name, with the label and group in question
 * @param sittingRows cycles in the last sitting
 * @param sittingDigest a hash of their patterns, labels and groups
 */
record EarlierRecording(Path file, Setup setup, long lastSeq, long alike, long sittingRows, long sittingDigest) {
    @SuppressWarnings("ReferenceEquality") // The reader gives a new setup for each sitting, though they are equal.
    static EarlierRecording scan(Path file, @Nullable String label, @Nullable String group, @Nullable String named) {
        try (RecordingReader reader = RecordingReader.open(file)) {
            Setup sitting = reader.setup();
            long lastSeq = 0;
            long alike = 0;
            long rows = 0;
            long digest = 0;
            for (Cycle cycle = reader.next(); cycle != null; cycle = reader.next()) {
                if (sitting != reader.setup()) {
                    sitting = reader.setup();
                    rows = 0;
                    digest = 0;
                }
                lastSeq = cycle.seq();
                boolean same = named == null
                        ? Objects.equals(label, cycle.label()) && Objects.equals(group, cycle.group())
                        : named.equals(sitting.sitting());
                alike += same ? 1 : 0;
                rows++;
                digest = fold(digest, cycle.pattern(), cycle.label(), cycle.group());
            }
            // A sitting that was cut off before its first cycle has nothing to resume.
            return new EarlierRecording(
                    file, reader.setup(), lastSeq, alike, sitting == reader.setup() ? rows : 0, digest);
        }
    }

    static long fold(long digest, @Nullable Object input, @Nullable String label, @Nullable String group) {
        return digest * 1_000_003
                + Arrays.asList(String.valueOf(input), label, group).hashCode();
    }

    /** How many of these rows the last sitting holds: none unless it began with the same ones. */
    long rowsOf(Supplier<InputReader> rows, @Nullable String label, @Nullable String group) {
        try (InputReader source = rows.get()) {
            long digest = 0;
            for (long row = 0; row < sittingRows; row++) {
                Input sample = source.next();
                if (sample == null) {
                    return 0;
                }
                digest = fold(
                        digest,
                        sample.pattern(),
                        label == null ? sample.label() : label,
                        group == null ? sample.group() : group);
            }
            return digest == sittingDigest ? sittingRows : 0;
        }
    }

    void requireSame(BenchSpec bench, boolean simulated, ExposurePlan plan) {
        boolean samePlan = plan.masks().equals(setup.plan().masks())
                && plan.readings() == setup.plan().readings()
                && Arrays.equals(plan.litModes(), setup.plan().litModes());
        if (setup.model() != null
                || setup.probes() == null
                || !samePlan
                || simulated != setup.simulated()
                || !setup.bench().misfits(bench).isEmpty()) {
            throw new InputException(
                    file
                            + ": exists, and was made with another bench, other masks or another command, so it cannot be added to. Name a new file.");
        }
    }
}
