package org.specklet.core.pattern;

import org.jspecify.annotations.Nullable;

/** Grey pictures at their own resolution, read one at a time. */
public interface PictureSource extends AutoCloseable {
    /** How many there are in all. */
    int count();

    /** The next picture; null after the last. */
    @Nullable
    LabelledPicture next();

    @Override
    void close();
}
