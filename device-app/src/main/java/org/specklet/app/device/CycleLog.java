package org.specklet.app.device;

import org.specklet.core.recording.Cycle;
import org.specklet.core.recording.Setup;

/** Somewhere that keeps the raw readings of a run. The writer thread owns it. */
public interface CycleLog extends AutoCloseable {
    /** Keeps a cycle. {@code setup} is the same object for as long as the model stays. */
    void add(Setup setup, Cycle cycle);

    /** Makes what was added survive the death of this process. */
    void flush();

    @Override
    void close();
}
