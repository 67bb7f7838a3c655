package org.specklet.core.model;

import java.util.Arrays;
import org.specklet.core.store.Document;

/**
 * Whitened training rows, class by class. An input that lies far from all of them is unknown, and they may vote on it.
 *
 * @param counts how many belong to each class
 * @param weights multiply the squared distance to each. Where rows crowd together, an input must come closer to be as near.
 * @param floor is added to each squared distance for each feature, so that an exact copy does not outvote all else
 */
public record Prototypes(Points points, int[] counts, float[] weights, float floor) {
    public Prototypes {
        if (points.size() != weights.length
                || Arrays.stream(counts).anyMatch(count -> count < 1)
                || Arrays.stream(counts).asLongStream().sum() != weights.length
                || !(floor > 0)) {
            throw new IllegalArgumentException("every prototype needs a class, a weight and every feature");
        }
    }

    public int size() {
        return weights.length;
    }

    Document toDocument() {
        return points.toDocument().put("counts", counts).put("weights", weights).put("floor", floor);
    }

    static Prototypes from(Document document) {
        return new Prototypes(
                Points.from(document), document.ints("counts"), document.floats("weights"), document.decimal("floor"));
    }
}
