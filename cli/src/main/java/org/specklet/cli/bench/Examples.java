package org.specklet.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import org.specklet.core.InputException;

/** The configs of {@code examples/}, which the jar carries too. */
public final class Examples implements Iterable<String> {
    static final List<String> NAMES =
            List.of("lcd", "photodiodes", "receptron", "objects", "dmd", "camera", "receptron-camera", "analog");

    public static String text(String name) {
        if (!NAMES.contains(name)) {
            throw new InputException(
                    "There is no bench called \"" + name + "\". Choose one of " + String.join(", ", NAMES) + ".");
        }
        try (InputStream in = requireNonNull(Examples.class.getResourceAsStream("/examples/" + name + ".toml"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Iterator<String> iterator() {
        return NAMES.iterator();
    }
}
