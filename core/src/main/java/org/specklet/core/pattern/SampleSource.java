package org.specklet.core.pattern;

import org.jspecify.annotations.Nullable;

/** Patterns read one at a time. */
public interface SampleSource extends AutoCloseable {
    /** The next row, as soon as it has arrived; null after the last. */
    @Nullable
    Sample next();

    @Override
    void close();
}
