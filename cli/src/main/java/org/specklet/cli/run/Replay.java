package org.specklet.cli.run;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.specklet.cli.common.ConsoleProgress;
import org.specklet.cli.common.SeqRange;
import org.specklet.core.InputException;
import org.specklet.core.model.Classification;
import org.specklet.core.model.Classifier;
import org.specklet.core.model.Model;
import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.ReadingMap;
import org.specklet.core.recording.RecordingReader;
import org.specklet.core.recording.Setup;
import org.specklet.core.recording.Stretch;
import org.specklet.core.result.Result;
import org.specklet.core.result.Results;
import org.specklet.trainer.pictures.RecordedObjects;
import org.tinylog.Logger;

/** Classifies the cycles of one recording again, in constant memory. */
final class Replay {
    private final Path file;
    private final @Nullable Model other;

    /** {@code other} stands in for the recorded models, unless it is null. */
    Replay(Path file, @Nullable Model other) {
        this.file = file;
        this.other = other;
    }

    /** Hands over the results from {@code firstSeq} to {@code lastSeq}, and counts them. */
    long play(long firstSeq, long lastSeq, Consumer<Result> out) {
        long count = 0;
        try (RecordingReader reader = RecordingReader.open(file)) {
            Setup setup = reader.setup();
            if (other != null && RecordedObjects.needed(other, setup)) {
                return playObjects(other, new SeqRange(firstSeq, lastSeq), out);
            }
            Function<Cycle, Result> classify = classifier(setup);
            for (Cycle cycle = reader.next(); cycle != null; cycle = reader.next()) {
                if (!setup.equals(reader.setup())) {
                    setup = reader.setup();
                    classify = classifier(setup);
                }
                if (cycle.seq() >= firstSeq && cycle.seq() <= lastSeq) {
                    out.accept(classify.apply(cycle));
                    count++;
                }
            }
            if (reader.torn()) {
                Logger.warn("{} ends in a cycle that was not fully written, which is left out", file);
            }
        }
        return count;
    }

    /** Pictures are recovered together, so this loads the recording. */
    private long playObjects(Model model, SeqRange seqs, Consumer<Result> out) {
        List<Stretch> stretches = Stretch.load(file, cycle -> true);
        if (stretches.isEmpty()) {
            return 0;
        }
        RecordedObjects.View view = RecordedObjects.readBy(model, stretches, new ConsoleProgress());
        if (view.recovered() != null) {
            Logger.info(
                    "{} has other masks or another speckle than the model, so the readings are predicted from its objects' pictures",
                    file);
        }
        long count = 0;
        for (Stretch stretch : view.stretches()) {
            List<Result> results = stretch.cycles().stream()
                    .filter(cycle -> seqs.holds(cycle.seq()))
                    .map(classifier(stretch.setup()))
                    .toList();
            results.forEach(out);
            count += results.size();
        }
        return count;
    }

    private Function<Cycle, Result> classifier(Setup setup) {
        Model model = other != null ? other : setup.model();
        if (model == null) {
            throw new InputException(file + ": holds readings but no model. Name one with --model.");
        }
        if (other != null) {
            other.requireFits(setup.bench(), file.toString());
        }
        ReadingMap map = ReadingMap.of(setup.plan(), model.plan(), file.toString());
        float lightChange = setup.inverseLightLevelFor(model);
        Classifier classifier = new Classifier(model.network());
        Classification none = new Classification(model.network().decision());
        float[] readings = new float[model.plan().readings()];
        return cycle -> {
            if (cycle.withheld() != null) {
                return Results.of(setup, model, cycle, none);
            }
            int count = map.pick(cycle.readings(), readings);
            float inverseLightLevel = cycle.inverseLightLevel() * lightChange;
            return Results.of(
                    setup,
                    model,
                    cycle,
                    setup.ranWith(model)
                            ? classifier.classify(readings, count, inverseLightLevel)
                            : classifier.classifyEarly(readings, count, inverseLightLevel));
        };
    }
}
