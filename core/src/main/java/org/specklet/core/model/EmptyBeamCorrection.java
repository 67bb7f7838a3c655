package org.specklet.core.model;

import org.specklet.core.store.Document;

/**
 * Takes the empty beam's error off an object's readings. Most of the light passes a faint object untouched, so drift
 * and a calibration's errors move its √readings as they move those of the empty beam.
 *
 * @param share of that error which the model's objects have too: near 1 for faint ones, and near 0 for dark ones
 * @param expected the empty beam's √readings under the model's masks, as its calibration predicts them
 */
public record EmptyBeamCorrection(float share, float[] expected) {

    /**
     * Changes {@code readings} in place, and allocates nothing.
     *
     * @param empty begins with the empty beam's readings under the same masks
     * @param inverseLightLevel brings both back to the laser power that the model was made in
     */
    public void apply(float[] readings, float[] empty, float inverseLightLevel) {
        apply(readings, 0, readings.length, empty, inverseLightLevel);
    }

    /** The same for a range of the readings. */
    public void apply(float[] readings, int from, int to, float[] empty, float inverseLightLevel) {
        float toLive = 1 / (float) Math.sqrt(inverseLightLevel);
        for (int i = from; i < Math.min(to, expected.length); i++) {
            float error = root(empty[i]) - toLive * expected[i];
            float amplitude = Math.max(0, root(readings[i]) - share * error);
            readings[i] = amplitude * amplitude;
        }
    }

    private static float root(float reading) {
        return (float) Math.sqrt(Math.max(0, reading));
    }

    Document toDocument() {
        return new Document().put("share", share).put("expected", expected);
    }

    static EmptyBeamCorrection from(Document document) {
        return new EmptyBeamCorrection(document.decimal("share"), document.floats("expected"));
    }
}
