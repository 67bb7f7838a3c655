package org.specklet.app.device;

import org.jspecify.annotations.Nullable;
import org.specklet.core.model.Classification;
import org.specklet.core.model.Model;

/** What acts on results at once, such as gates. The bench thread calls all but {@link #requireFits}, and none may allocate. */
public interface Outputs {
    /** From any thread: refuses a model that never gives a label that an output waits for. */
    void requireFits(Model model);

    void follow(Model model);

    /** Acts on a result before it goes to the writer. {@code result} is null when its label is withheld. */
    void show(@Nullable Classification result);

    /** Called once a step. {@code canLabel} says whether an input that came now could get a label. */
    void tick(boolean canLabel);

    /** Puts every output in its safe state, for a pause or a stop. */
    void release();
}
