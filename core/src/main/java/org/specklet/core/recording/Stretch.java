package org.specklet.core.recording;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.specklet.core.HeapBudget;
import org.specklet.core.InputException;

/** The trusted cycles that follow one setup of a recording, in memory. */
public record Stretch(Path file, Setup setup, List<Cycle> cycles) {

    /** Loads the cycles that {@code wanted} accepts, and leaves out setups that have none. */
    @SuppressWarnings("ReferenceEquality") // The reader gives the same object until the setup changes.
    public static List<Stretch> load(Path file, Predicate<Cycle> wanted) {
        try (RecordingReader reader = RecordingReader.open(file)) {
            HeapBudget.require(4 * file.toFile().length(), "Loading " + file);
            List<Stretch> stretches = new ArrayList<>();
            for (Cycle cycle = reader.next(); cycle != null; cycle = reader.next()) {
                Setup setup = reader.setup();
                if (cycle.withheld() != null || !wanted.test(cycle)) {

                    continue;
                }
                if (stretches.isEmpty() || stretches.get(stretches.size() - 1).setup != setup) {
                    stretches.add(new Stretch(file, setup, new ArrayList<>()));
                }
                stretches.get(stretches.size() - 1).cycles.add(cycle);
            }
            return stretches;
        }
    }

    /** Loads the cycles that have a label, from each file in turn. */
    public static List<Stretch> labelled(List<Path> files) {
        List<Stretch> stretches = new ArrayList<>();
        for (Path file : files) {
            List<Stretch> loaded = load(file, cycle -> cycle.label() != null);
            if (loaded.isEmpty()) {
                throw new InputException(
                        file
                                + ": holds no labelled cycle. Record with labelled --inputs, or with --label. The labels that a device gave are not taken for true ones, unless training is told to with --trust-predictions.");
            }
            stretches.addAll(loaded);
        }
        return stretches;
    }
}
