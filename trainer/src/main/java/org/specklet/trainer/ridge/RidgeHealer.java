package org.specklet.trainer.ridge;

import java.util.Objects;
import org.specklet.core.Progress;
import org.specklet.core.bench.Optics;
import org.specklet.core.model.Healer;
import org.specklet.core.model.Model;

/** Heals the models of {@link RidgeTrainer#METHOD}. Their modes are random, so there is nothing costly to keep. */
public final class RidgeHealer implements Healer {
    @Override
    public Model refresh(Model stale, Optics optics, Progress progress) {
        return RidgeTrainer.train(
                optics,
                Objects.requireNonNull(stale.recipe().data()),
                stale.plan().litModes(),
                progress);
    }

    @Override
    public Model relearn(Model stale, Optics optics, Progress progress) {
        return refresh(stale, optics, progress);
    }
}
