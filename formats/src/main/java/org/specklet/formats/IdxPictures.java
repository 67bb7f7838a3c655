package org.specklet.formats;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pictures of an IDX file. */
final class IdxPictures implements Pictures {
    private final IdxFile images;
    private final List<String> labels;

    /** {@code labels} has one for each picture, or none. */
    IdxPictures(Path file, List<String> labels) {
        this.labels = labels;
        images = IdxFile.open(file, 3);
        if (!labels.isEmpty() && labels.size() != images.length(0)) {
            images.close();
            throw LabelFiles.misfit(file, images.length(0), labels);
        }
    }

    /** Those in the file whose name has "labels" for "images" and "idx1" for "idx3"; empty if there is none. */
    static List<String> labelsBeside(Path images) {
        String name = String.valueOf(images.getFileName()).replaceFirst("\\.gz$", "");
        String labels = name.replace("images", "labels").replace("idx3", "idx1");
        return Stream.of(labels, labels + ".gz")
                .map(images::resolveSibling)
                .filter(file -> !labels.equals(name) && Files.isRegularFile(file))
                .findFirst()
                .map(LabelFiles::read)
                .orElse(List.of());
    }

    @Override
    public int count() {
        return images.length(0);
    }

    @Override
    public Picture picture(int index) {
        byte[] bytes = images.item(index);
        float[] pixels = new float[bytes.length];
        for (int i = 0; i < bytes.length; i++) {
            pixels[i] = Byte.toUnsignedInt(bytes[i]) / 255f;
        }
        return new Picture(images.length(2), images.length(1), pixels);
    }

    @Override
    public @Nullable String label(int index) {
        return labels.isEmpty() ? null : labels.get(index);
    }

    @Override
    public @Nullable String group(int index) {
        return null;
    }

    @Override
    public void close() {
        images.close();
    }
}
