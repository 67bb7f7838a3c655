package org.specklet.app.device;

import org.specklet.app.drift.LightWatch;
import org.specklet.core.bench.EarlyStop;
import org.specklet.core.model.Classification;
import org.specklet.core.model.Classifier;
import org.specklet.core.model.Model;

/**
 * Classifies a cycle while the bench reads it, so that the bench can stop once the label is sure. Each reading is
 * corrected once, as it comes in. The bench thread owns it.
 */
final class InputClassifier implements EarlyStop {
    private final Model model;
    private final LightWatch light;
    private final Classifier classifier;
    private int corrected;

    InputClassifier(Model model, LightWatch light) {
        this.model = model;
        this.light = light;
        classifier = new Classifier(model.network());
    }

    @Override
    public void restart() {
        corrected = 0;
        followLight();
    }

    /** For a cycle that has waited for the probes, which may have found another light level. */
    void followLight() {
        classifier.begin(light.inverseLightLevel());
    }

    @Override
    public boolean isEnough(float[] readings, int count) {
        return light.trusted()
                && !model.recipe().awaitsLiveObjects()
                && classifier.isEnough(corrected(readings, count), count);
    }

    /** Decides by the first {@code count} readings, which it leaves corrected. The result is valid until the next cycle. */
    Classification finish(float[] readings, int count) {
        return classifier.finish(corrected(readings, count), count);
    }

    private float[] corrected(float[] readings, int count) {
        light.correct(model, readings, corrected, count);
        corrected = count;
        return readings;
    }
}
