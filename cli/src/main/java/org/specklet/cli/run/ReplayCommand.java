package org.specklet.cli.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.session.AuditRing;
import org.specklet.cli.common.ConfigOptions;
import org.specklet.cli.common.SeqRange;
import org.specklet.core.InputException;
import org.specklet.core.model.Model;
import org.specklet.core.result.Result;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "replay",
        description = "Prints the results of recorded readings, as they were or as another model makes them.",
        footer = {
            "%nExamples:",
            "  specklet replay --recording monday.rec --model new.model",
            "  specklet replay --config bench.toml --seq 41"
        })
public final class ReplayCommand implements Runnable {
    private static final int PRINT_BATCH = 256;

    @Option(names = "--recording", paramLabel = "FILE", description = "What `record` or `run --record` wrote.")
    private @Nullable Path recording;

    @Mixin
    private ConfigOptions options;

    @Option(
            names = "--seq",
            paramLabel = "N|A-B",
            description = "Only these results. With --config, they come from the device's audit ring.")
    private String range = "0-" + Long.MAX_VALUE;

    @Option(
            names = "--model",
            paramLabel = "FILE",
            description = "Classify with this model instead of the recorded ones.")
    private @Nullable Path modelFile;

    @Override
    public void run() {
        if ((recording == null) != options.given()) {
            throw new InputException("Give either --recording FILE, or --config FILE for the device's audit ring.");
        }
        SeqRange seqs = SeqRange.parse(range);
        Model model = modelFile == null ? null : Model.load(modelFile);
        List<Result> batch = new ArrayList<>();
        long count = 0;
        try {
            for (Path file : recording != null ? List.of(recording) : audited(options.load(), seqs)) {
                count += new Replay(file, model).play(seqs.first(), seqs.last(), result -> {
                    batch.add(result);
                    if (batch.size() == PRINT_BATCH) {
                        ResultPrinter.print(batch);
                        batch.clear();
                    }
                });
            }
        } finally {
            ResultPrinter.print(batch);
        }
        if (count == 0 && (recording == null || seqs.first() > 0)) {
            throw new InputException((recording == null ? "The audit ring" : recording)
                    + " holds no such result. It was never issued, or is older than what is kept.");
        }
    }

    private static Collection<Path> audited(Config config, SeqRange seqs) {
        NavigableMap<Long, Path> segments = AuditRing.segments(config);
        return segments.subMap(
                        Objects.requireNonNullElse(segments.floorKey(seqs.first()), seqs.first()),
                        true,
                        seqs.last(),
                        true)
                .values();
    }
}
