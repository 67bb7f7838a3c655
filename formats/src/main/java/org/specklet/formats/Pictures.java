package org.specklet.formats;

import org.specklet.core.pattern.Picture;

/** The pictures of one file or folder. Rising order is quick; a step back may read the file from its start. */
sealed interface Pictures extends AutoCloseable permits PictureFolder, IdxPictures, ArrayPictures, TablePictures {
    int count();

    Picture picture(int index);

    default Caption caption(int index) {
        return Caption.NONE;
    }

    @Override
    void close();
}
