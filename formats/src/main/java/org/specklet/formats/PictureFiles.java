package org.specklet.formats;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.pattern.PictureSource;

/** Users' grey pictures: a folder, a picture file, an IDX file, an array, or a table with a picture in each row. */
public final class PictureFiles {
    private PictureFiles() {}

    /** False for a file of ±1 or 0/1, which holds patterns, and for a pipe, which cannot be looked at first. */
    public static boolean holdsPictures(Path path) {
        if (PictureFolder.recognises(path)) {
            return true;
        }
        if (ArrayFiles.isArray(path.toString())) {
            return ArrayPictures.recognises(new ArrayFile(path.toString()));
        }
        return !Table.isStandardInput(path)
                && Files.isRegularFile(path)
                && (IdxFile.recognises(path) || TablePictures.recognises(path));
    }

    /** Streams the pictures. {@code labelFile} gives a label, and perhaps a group, for each. */
    public static PictureSource open(Path path, @Nullable Path labelFile) {
        if (!holdsPictures(path)) {
            throw new InputException(path + ": holds no grey pictures. Give a folder of pictures, an IDX file, or an"
                    + " array of (count, height, width).");
        }
        return openRecognised(path, labelFile);
    }

    static CaptionedPictures openRecognised(Path path, @Nullable Path labelFile) {
        boolean idx = IdxFile.recognises(path);
        List<Caption> labels =
                LabelFiles.captions(labelFile == null && idx ? IdxPictures.labelsBeside(path) : labelFile);
        Pictures pictures;
        if (PictureFolder.recognises(path)) {
            pictures = new PictureFolder(path);
        } else if (ArrayFiles.isArray(path.toString())) {
            pictures = new ArrayPictures(new ArrayFile(path.toString()), labels.size());
        } else {
            pictures = idx ? new IdxPictures(path) : new TablePictures(path);
        }
        return new CaptionedPictures(path, pictures, labels);
    }
}
