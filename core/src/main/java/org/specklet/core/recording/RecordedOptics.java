package org.specklet.core.recording;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.model.Probes;
import org.specklet.core.model.StoredOptics;
import org.specklet.core.pattern.Pattern;

/**
 * A recording standing in for a bench: it answers for the patterns, masks and modes that were recorded. A pattern that
 * was recorded several times gives its cycles in turn, so repeats show the real noise. Not for use by several threads.
 */
public final class RecordedOptics implements StoredOptics {
    private final Path file;
    private final Setup setup;

    private final Map<Pattern, ArrayDeque<float[]>> readingsByInput = new HashMap<>();
    private final IdentityHashMap<ExposurePlan, ReadingMap> maps = new IdentityHashMap<>();

    /** Loads the trusted cycles whose patterns are known. */
    public RecordedOptics(Path file) {
        this.file = file;
        List<Stretch> stretches = Stretch.load(file, cycle -> cycle.pattern() != null);
        if (stretches.isEmpty()) {
            throw new InputException(file + ": holds no cycle whose pattern is known. Record it with --inputs.");
        }
        LabelledCycles known = LabelledCycles.of(stretches);
        setup = known.setup();
        known.wholeReadings(setup.plan());
        known.cycles()
                .forEach(cycle -> readingsByInput
                        .computeIfAbsent(cycle.pattern(), unused -> new ArrayDeque<>())
                        .add(cycle.readings()));
    }

    @Override
    public BenchSpec spec() {
        return setup.bench();
    }

    @Override
    public void expose(List<Pattern> patterns, FrameSink sink) {
        ExposurePlan bare = ExposurePlan.of(
                List.of(Pattern.ones(spec().inputs())),
                IntStream.range(0, spec().modes()).toArray());
        float[] readings = new float[spec().modes()];
        for (int index = 0; index < patterns.size(); index++) {
            read(bare, patterns.get(index), readings);
            sink.accept(index, readings);
        }
        maps.remove(bare);
    }

    @Override
    public void read(ExposurePlan plan, @Nullable Pattern input, float[] readings) {

        ArrayDeque<float[]> cycles = readingsByInput.get(input);
        if (cycles == null) {
            throw new InputException(
                    file + ": lacks a pattern that this job must show. Record it, or train with --config.");
        }
        float[] recorded = cycles.removeFirst();
        cycles.addLast(recorded);
        maps.computeIfAbsent(plan, wanted -> ReadingMap.of(setup.plan(), wanted, file.toString()))
                .pick(recorded, readings);
    }

    @Override
    public @Nullable Probes probes(ExposurePlan watched) {
        return setup.probes();
    }
}
