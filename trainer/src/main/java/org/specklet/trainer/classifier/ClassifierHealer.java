package org.specklet.trainer.classifier;

import static java.util.Objects.requireNonNull;

import org.specklet.core.Progress;
import org.specklet.core.bench.Optics;
import org.specklet.core.model.Healer;
import org.specklet.core.model.Model;

/** Heals the models of {@link ClassifierTrainer#METHOD}. */
public final class ClassifierHealer implements Healer {
    private static final int STARTS = 2;

    /** Keeps the masks, and works the prototypes out from a new calibration. */
    @Override
    public Model heal(Model stale, Optics optics, Progress progress) {
        return trainer(stale, optics, progress)
                .withMasks(stale.plan().masks(), false)
                .model();
    }

    @Override
    public Model retrain(Model stale, Optics optics, Progress progress) {
        return trainer(stale, optics, progress)
                .train(new ClassifierSettings(
                        stale.plan().stages().size(), STARTS, ClassifierSettings.DEFAULT_STEPS, 1, false))
                .model();
    }

    private static ClassifierTrainer trainer(Model model, Optics optics, Progress progress) {
        return new ClassifierTrainer(
                optics,
                requireNonNull(model.recipe().data()),
                model.plan().stages().get(0).modes(),
                progress);
    }
}
