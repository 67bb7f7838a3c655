package org.specklet.core.model;

import org.specklet.core.math.RowSource;
import org.specklet.core.store.Document;

/**
 * Points that an input is compared with, all at once. They are kept feature by feature, since the JIT vectorises a loop
 * across points, but not a sum along one. Immutable.
 */
public sealed interface Points extends RowSource permits BytePoints, FloatPoints {
    /**
     * Takes a byte for each feature if steps no larger than {@code coarsestStep} then reach every point, and else a float.
     *
     * @param points is read twice, and must give the same both times
     */
    static Points of(RowSource points, int size, int features, float coarsestStep) {
        float step = BytePoints.step(points, size, features);
        return step <= coarsestStep && features <= BytePoints.MAX_FEATURES
                ? BytePoints.of(points, size, features, step)
                : FloatPoints.of(points, size, features);
    }

    int size();

    int features();

    /**
     * Makes a ruler for the distance that {@link Prototypes} describes.
     *
     * @param prefixes the numbers of features after which it can measure, in rising order
     */
    Ruler ruler(int[] prefixes, float[] weights, float floor);

    Document toDocument();

    static Points from(Document document) {
        return document.has(BytePoints.STEP) ? BytePoints.from(document) : FloatPoints.from(document);
    }
}
