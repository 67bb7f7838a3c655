package org.specklet.app.input;

import java.util.Iterator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.LabelledPicture;
import org.specklet.core.pattern.PictureSource;
import org.specklet.core.pattern.Sample;
import org.specklet.core.pattern.SampleSource;

/** The rows of a file, read one at a time: patterns, or the pictures of a simulated bench's objects. */
public final class InputReader implements AutoCloseable {
    private final Supplier<@Nullable Input> rows;
    private final Runnable closer;

    private InputReader(Supplier<@Nullable Input> rows, Runnable closer) {
        this.rows = rows;
        this.closer = closer;
    }

    public static InputReader of(SampleSource source) {
        return new InputReader(
                () -> {
                    Sample row = source.next();
                    return row == null ? null : Input.of(row);
                },
                source::close);
    }

    public static InputReader of(PictureSource source) {
        return new InputReader(
                () -> {
                    LabelledPicture row = source.next();
                    return row == null ? null : Input.of(row);
                },
                source::close);
    }

    public static InputReader of(Dataset data) {
        Iterator<Sample> rows = data.samples().iterator();
        return new InputReader(() -> rows.hasNext() ? Input.of(rows.next()) : null, () -> {});
    }

    /** The next row, as soon as it has arrived; null after the last. */
    public @Nullable Input next() {
        return rows.get();
    }

    @Override
    public void close() {
        closer.run();
    }
}
