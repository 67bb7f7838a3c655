package org.specklet.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.specklet.core.pattern.LabelledPicture;
import org.specklet.core.pattern.PictureSource;

/** Copies test files out of the resources. */
final class Fixtures {
    private Fixtures() {}

    static Path copy(String resource, Path folder) throws IOException {
        try (InputStream in = Fixtures.class.getResourceAsStream("/" + resource)) {
            Files.createDirectories(folder);
            return Files.write(folder.resolve(Path.of(resource).getFileName()), in.readAllBytes());
        }
    }

    static List<LabelledPicture> pictures(Path path, Path labels) {
        try (PictureSource source = PictureFiles.open(path, labels)) {
            List<LabelledPicture> all =
                    Stream.generate(source::next).takeWhile(Objects::nonNull).toList();
            assertThat(all).hasSize(source.count());
            return all;
        }
    }
}
