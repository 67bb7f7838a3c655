package org.specklet.core.model;

import java.util.Arrays;
import org.specklet.core.store.Document;

/**
 * Whitened training rows, class by class. An input that lies far from all of them is unknown, and they may vote on it.
 *
 * @param features as [feature][prototype]: the JIT vectorises a loop across prototypes, but not a sum along one
 * @param counts how many belong to each class
 * @param weights multiply the squared distance to each. Where rows crowd together, an input must come closer to be as near.
 * @param floor is added to each squared distance for each feature, so that an exact copy does not outvote all else
 */
public record Prototypes(float[][] features, int[] counts, float[] weights, float floor) {
    public Prototypes {
        int size = weights.length;
        if (features.length == 0
                || Arrays.stream(features).anyMatch(feature -> feature.length != size)
                || Arrays.stream(counts).anyMatch(count -> count < 1)
                || Arrays.stream(counts).asLongStream().sum() != size
                || !(floor > 0)) {
            throw new IllegalArgumentException("every prototype needs a class, a weight and every feature");
        }
    }

    public int size() {
        return weights.length;
    }

    Document toDocument() {
        return new Document()
                .put("inputs", features.length)
                .putRows("features", features)
                .put("counts", counts)
                .put("weights", weights)
                .put("floor", floor);
    }

    static Prototypes from(Document document) {
        return new Prototypes(
                document.rows("features", document.integer("inputs")),
                document.ints("counts"),
                document.floats("weights"),
                document.decimal("floor"));
    }
}
