package org.specklet.app.device;

import org.jspecify.annotations.Nullable;
import org.specklet.core.model.Classification;
import org.specklet.core.model.Model;

/** What acts on results at once, such as gates. The bench thread calls it, and must not be made to allocate. */
public interface Outputs {
    /** From any thread: refuses a model that never gives a label that an output waits for. */
    void requireFits(Model model);

    void follow(Model model);

    /**
     * Acts on a result before it goes to the writer, and adds the gates that it raises to {@code fired}.
     *
     * @param result null when its label is withheld
     */
    void show(@Nullable Classification result, long cycleStartNanos, Firings fired);

    /** Called once a step. {@code canLabel} says whether an input that came now could get a label. */
    void tick(boolean canLabel);

    /** From any thread: puts every output in its safe state, for a pause, a stop or a hung bench. */
    void release();
}
