package org.specklet.core.bench;

/** Follows a cycle as it is read, and says when the remaining masks are not needed. Neither method may allocate. */
public interface EarlyStop {
    /** The cycle starts, or starts again. */
    void restart();

    /** Asked after an exposure, unless it is the last. The first {@code count} readings are filled. */
    boolean isEnough(float[] readings, int count);
}
