package org.specklet.cli.record;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.cli.common.OutputKind;
import org.specklet.cli.common.SeqRange;
import org.specklet.core.InputException;
import org.specklet.core.model.Labels;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.RecordingReader;
import org.specklet.core.recording.RecordingWriter;
import picocli.CommandLine.Option;

/** The options that pick cycles of a recording for a change, and the change itself. */
final class CycleChoice {
    @Option(names = "--recording", required = true, paramLabel = "FILE", description = "The recording to read.")
    private Path recording;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "FILE",
            description = "The changed copy. It may be the same file.")
    private Path out;

    @Option(
            names = "--seq",
            split = ",",
            paramLabel = "N|A-B",
            description = "The cycles with these numbers, as the training report shows them.")
    private List<String> ranges = List.of();

    @Option(names = "--label", paramLabel = "TEXT", description = "The cycles that have this label.")
    private @Nullable String label;

    @Option(names = "--group", paramLabel = "TEXT", description = "The cycles of this group.")
    private @Nullable String group;

    /** Changes the cycles that meet every option given, or leaves them out for null. Returns how many they are. */
    long apply(Function<Cycle, @Nullable Cycle> change) {
        if (ranges.isEmpty() && label == null && group == null) {
            throw new InputException("Pick the cycles with --seq, --label or --group.");
        }
        List<SeqRange> seqs = ranges.stream().map(SeqRange::parse).toList();
        Predicate<Cycle> picked = cycle -> (seqs.isEmpty() || seqs.stream().anyMatch(range -> range.holds(cycle.seq())))
                && (label == null || (cycle.label() != null && Labels.same(label, cycle.label())))
                && (group == null || group.equals(cycle.group()));
        OutputKind.RECORDING.requireWritable(out);
        long count = count(picked);
        if (count == 0) {
            throw new InputException(recording + ": holds no such cycle. `specklet inspect` lists its labels.");
        }
        RecordingWriter.copy(recording, out, cycle -> picked.test(cycle) ? change.apply(cycle) : cycle);
        return count;
    }

    private long count(Predicate<Cycle> picked) {
        try (RecordingReader reader = RecordingReader.open(recording)) {
            return Stream.generate(reader::next)
                    .takeWhile(Objects::nonNull)
                    .filter(picked)
                    .count();
        }
    }

    Path out() {
        return out;
    }
}
