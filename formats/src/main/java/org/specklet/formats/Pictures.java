package org.specklet.formats;

import org.jspecify.annotations.Nullable;

/** A set of pictures. Ask for them in rising order, since a gzipped file cannot be wound back. */
sealed interface Pictures extends AutoCloseable permits PictureFolder, IdxPictures {
    int count();

    Picture picture(int index);

    @Nullable
    String label(int index);

    @Nullable
    String group(int index);

    @Override
    void close();
}
