package org.specklet.formats;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.pattern.Picture;

/** The pictures of an IDX file. */
final class IdxPictures implements Pictures {
    private final Path file;
    private IdxFile images;

    IdxPictures(Path file) {
        this.file = file;
        images = IdxFile.open(file, 3);
    }

    /** The file whose name has "labels" for "images" and "idx1" for "idx3"; null if there is none. */
    static @Nullable Path labelsBeside(Path images) {
        String name = String.valueOf(images.getFileName()).replaceFirst("\\.gz$", "");
        String labels = name.replace("images", "labels").replace("idx3", "idx1");
        Optional<Path> found = Stream.of(labels, labels + ".gz")
                .map(images::resolveSibling)
                .filter(file -> !labels.equals(name) && Files.isRegularFile(file))
                .findFirst();
        found.ifPresent(file -> Remarks.say(images, "took the labels from " + file + "."));
        return found.orElse(null);
    }

    @Override
    public int count() {
        return images.length(0);
    }

    @Override
    public Picture picture(int index) {
        if (!images.reaches(index)) {
            images.close();
            images = IdxFile.open(file, 3);
        }
        byte[] bytes = images.item(index);
        float[] pixels = new float[bytes.length];
        for (int i = 0; i < bytes.length; i++) {
            pixels[i] = Byte.toUnsignedInt(bytes[i]) / 255f;
        }
        return new Picture(images.length(2), images.length(1), pixels);
    }

    @Override
    public void close() {
        images.close();
    }
}
