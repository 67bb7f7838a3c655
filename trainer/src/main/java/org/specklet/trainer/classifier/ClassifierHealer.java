package org.specklet.trainer.classifier;

import static java.util.Objects.requireNonNull;

import org.specklet.core.Progress;
import org.specklet.core.bench.Optics;
import org.specklet.core.model.Healer;
import org.specklet.core.model.Model;

/** Heals the classifiers that keep their rows' patterns. */
public final class ClassifierHealer implements Healer {
    /** Keeps the masks and the choice of readout, and fits it to a new calibration. */
    @Override
    public Model heal(Model stale, Optics optics, Progress progress) {
        return trainer(stale, optics, progress)
                .fit(Design.of(stale), ClassifierSettings.of(stale), false)
                .model();
    }

    @Override
    public Model retrain(Model stale, Optics optics, Progress progress) {
        return trainer(stale, optics, progress)
                .train(ClassifierSettings.of(stale))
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
