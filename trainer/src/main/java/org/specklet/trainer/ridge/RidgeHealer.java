package org.specklet.trainer.ridge;

import java.util.Objects;
import org.specklet.core.Progress;
import org.specklet.core.bench.Optics;
import org.specklet.core.model.Healer;
import org.specklet.core.model.Model;

/** Heals the models of {@link RidgeTrainer#METHOD}. Their modes are random, so there is nothing costly to keep. */
public final class RidgeHealer implements Healer {
    @Override
    public Model heal(Model stale, Optics optics, Progress progress) {
        return RidgeTrainer.train(
                optics,
                Objects.requireNonNull(stale.recipe().data()),
                stale.plan().litModes(),
                progress);
    }

    @Override
    public Model retrain(Model stale, Optics optics, Progress progress) {
        return heal(stale, optics, progress);
    }
}
