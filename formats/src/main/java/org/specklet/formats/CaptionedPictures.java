package org.specklet.formats;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.pattern.LabelledPicture;
import org.specklet.core.pattern.Picture;
import org.specklet.core.pattern.PictureSource;

/** Pictures with their labels, whether those are their own or come from a file apart. */
final class CaptionedPictures implements PictureSource {
    private final Pictures pictures;
    private final List<Caption> given;
    private int next;

    /** {@code labels} may be empty. Closes the pictures if the labels do not fit them. */
    CaptionedPictures(Path source, Pictures pictures, List<Caption> labels) {
        this.pictures = pictures;
        try {
            given = LabelFiles.linedUp(
                    source,
                    labels,
                    pictures.count(),
                    index -> pictures.caption(index).name());
        } catch (InputException e) {
            pictures.close();
            throw e;
        }
    }

    @Override
    public int count() {
        return pictures.count();
    }

    Picture picture(int index) {
        return pictures.picture(index);
    }

    Caption caption(int index) {
        Caption own = pictures.caption(index);
        return given.isEmpty() ? own : given.get(index).over(own);
    }

    @Override
    public @Nullable LabelledPicture next() {
        if (next == count()) {
            return null;
        }
        int index = next++;
        Caption caption = caption(index);
        return new LabelledPicture(
                picture(index), caption.label(), caption.group(), requireNonNullElse(caption.name(), "row " + next));
    }

    @Override
    public void close() {
        pictures.close();
    }
}
