package org.specklet.core.model;

import org.specklet.core.store.Document;

/**
 * What happens to each reading before the first layer.
 *
 * @param gains one a reading, such as a flat field; empty for none
 * @param squareRoot whether to go on with √reading, which evens out speckle's long tail
 */
public record Transform(float[] gains, boolean squareRoot) {
    public static final Transform NONE = new Transform(new float[0], false);
    public static final Transform SQUARE_ROOT = new Transform(new float[0], true);

    /** Fills {@code values}. {@code inverseLightLevel} undoes a change in laser power since training. */
    public void apply(float[] readings, float inverseLightLevel, float[] values) {
        apply(readings, inverseLightLevel, 0, values.length, values);
    }

    /** The same for a range of the readings. */
    void apply(float[] readings, float inverseLightLevel, int from, int to, float[] values) {
        // Separate passes, since a branch would keep the JIT from vectorising a camera's many readings.
        for (int i = from; i < to; i++) {
            values[i] = readings[i] * inverseLightLevel;
        }
        for (int i = from; i < Math.min(to, gains.length); i++) {
            values[i] *= gains[i];
        }
        if (squareRoot) {
            for (int i = from; i < to; i++) {
                values[i] = (float) Math.sqrt(Math.max(0, values[i]));
            }
        }
    }

    Document toDocument() {
        return new Document().put("gains", gains).put("square_root", squareRoot);
    }

    static Transform from(Document document) {
        return new Transform(document.floats("gains"), document.flag("square_root"));
    }
}
