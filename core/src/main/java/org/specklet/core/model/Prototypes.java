package org.specklet.core.model;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.specklet.core.store.Document;

/**
 * Whitened training rows, class by class. An input that lies far from all of them is unknown, and they may vote on it.
 *
 * @param features as [feature][prototype]: the JIT vectorises a loop across prototypes, but not a sum along one
 * @param counts how many belong to each class
 * @param neighbours how many of the nearest an input's distance is averaged over
 * @param floor is added to each squared distance for each feature, so that an exact copy does not outvote all else
 */
public record Prototypes(float[][] features, int[] counts, int neighbours, float floor) {
    public Prototypes {
        long size = Arrays.stream(counts).asLongStream().sum();
        if (features.length == 0
                || Arrays.stream(features).anyMatch(feature -> feature.length != size)
                || Arrays.stream(counts).anyMatch(count -> count < 0)
                || neighbours < 1
                || neighbours > size
                || !(floor > 0)) {
            throw new IllegalArgumentException("every prototype needs a class and every feature");
        }
    }

    public int size() {
        return features[0].length;
    }

    /** The class of each prototype. */
    public int[] classes() {
        return IntStream.range(0, counts.length)
                .flatMap(index -> IntStream.generate(() -> index).limit(counts[index]))
                .toArray();
    }

    Document toDocument() {
        return new Document()
                .put("inputs", features.length)
                .putRows("features", features)
                .put("counts", counts)
                .put("neighbours", neighbours)
                .put("floor", floor);
    }

    static Prototypes from(Document document) {
        return new Prototypes(
                document.rows("features", document.integer("inputs")),
                document.ints("counts"),
                document.integer("neighbours"),
                document.decimal("floor"));
    }
}
