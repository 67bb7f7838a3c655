package org.specklet.trainer.memories;

import java.util.List;
import java.util.stream.IntStream;
import org.specklet.core.Progress;
import org.specklet.core.medium.Medium;
import org.specklet.trainer.math.Parallel;

/** Shows many fields to a medium, on all cores and a batch at a time, since reading the medium is most of the work. */
public final class Intensities {
    private static final int MAX_BATCH_ROWS = 16;
    private static final int MAX_BATCH_INTENSITIES = 1 << 20;

    private Intensities() {}

    /** Makes something of one row's intensities, which are its own to keep or change. */
    @FunctionalInterface
    public interface Reader<T> {
        T read(int row, float[] intensities);
    }

    /** The result for each row of {@code fields}, in order. */
    public static <T> List<T> map(
            String task, Medium medium, List<byte[]> fields, Progress progress, Reader<T> reader) {
        int size = Math.max(1, Math.min(MAX_BATCH_ROWS, MAX_BATCH_INTENSITIES / medium.modes()));
        List<List<T>> batches = Parallel.map(task, (fields.size() + size - 1) / size, progress, batch -> {
            int first = batch * size;
            byte[][] shown =
                    fields.subList(first, Math.min(fields.size(), first + size)).toArray(byte[][]::new);
            float[][] intensities = new float[shown.length][medium.modes()];
            medium.intensities(shown, intensities);
            return IntStream.range(0, shown.length)
                    .mapToObj(row -> reader.read(first + row, intensities[row]))
                    .toList();
        });
        return batches.stream().flatMap(List::stream).toList();
    }
}
