package org.specklet.core.model;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.core.bench.ComparatorReference;
import org.specklet.core.bench.Optics;

/** All that a running device needs from the training methods. */
public interface Healers {
    /** Null if the model cannot be made again from what it holds. */
    @Nullable
    Healer of(Model model);

    /** The model's references that the hardware comparators, as now set, do not follow. */
    List<ComparatorReference> missetReferences(Model model, Optics optics);
}
