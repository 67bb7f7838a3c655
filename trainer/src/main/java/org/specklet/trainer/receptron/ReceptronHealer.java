package org.specklet.trainer.receptron;

import org.specklet.core.Progress;
import org.specklet.core.bench.Optics;
import org.specklet.core.model.Healer;
import org.specklet.core.model.Model;

/**
 * Retrains a receptron from its recipe, which costs a few hundred exposures. Hardware comparators keep their references
 * while those give a safe margin. Otherwise the new model's plan holds new ones, which a person must set.
 */
public final class ReceptronHealer implements Healer {
    @Override
    public Model heal(Model stale, Optics optics, Progress progress) {
        ReceptronTrainer trainer = new ReceptronTrainer(ReceptronTrainer.tableOf(stale), optics, progress);
        return (ReceptronTrainer.usesChips(stale)
                        ? trainer.inHardware(stale.plan().references())
                        : trainer.inSoftware())
                .model();
    }

    /** A healing already learns everything. */
    @Override
    public Model retrain(Model stale, Optics optics, Progress progress) {
        return heal(stale, optics, progress);
    }
}
