package org.specklet.trainer.memories;

import java.util.List;
import org.specklet.core.HeapBudget;
import org.specklet.core.Progress;
import org.specklet.core.medium.Medium;
import org.specklet.core.pattern.Pattern;
import org.specklet.trainer.math.Parallel;

/** Chooses 4-bit weights for given modes, so that they store a pattern. The same input gives the same weights. */
public sealed interface LambdaSearch permits Annealing, MonteCarlo {
    Memory store(Medium medium, int[] modes, Pattern pattern);

    /** Stores each pattern on its own modes, on all cores. */
    default List<Memory> storeAll(Medium medium, List<int[]> modes, List<Pattern> patterns, Progress progress) {
        int count = modes.get(0).length;
        int threads = Math.min(patterns.size(), Runtime.getRuntime().availableProcessors());
        HeapBudget.require(threads * Subspace.bytes(medium, count), "Storing on " + count + " modes");
        return Parallel.map(
                "Fitting weights", patterns.size(), progress, row -> store(medium, modes.get(row), patterns.get(row)));
    }
}
