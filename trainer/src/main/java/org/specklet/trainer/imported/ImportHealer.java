package org.specklet.trainer.imported;

import org.specklet.core.JobException;
import org.specklet.core.Progress;
import org.specklet.core.bench.Optics;
import org.specklet.core.model.Healer;
import org.specklet.core.model.Model;
import org.specklet.core.model.Probes;
import org.specklet.core.pattern.Dataset;
import org.specklet.trainer.calibration.Calibrator;
import org.specklet.trainer.deepses.MemorySettings;
import org.specklet.trainer.deepses.MemoryTrainer;
import org.specklet.trainer.memories.Readout;

/**
 * Heals the models of {@link LabModel#METHOD}. After drift their modes give other sums, so the lab's weights and thresholds
 * mean nothing any more. Where the patterns behind them are known, those are stored anew, as a Deep-SES model.
 */
public final class ImportHealer implements Healer {
    /** A model that was imported away from the bench only gets its first probes. */
    @Override
    public Model heal(Model stale, Optics optics, Progress progress) {
        return stale.probes() == null
                ? stale.withProbes(Probes.capture(optics, stale.plan()))
                : retrain(stale, optics, progress);
    }

    @Override
    public Model retrain(Model stale, Optics optics, Progress progress) {
        Dataset rows = stale.recipe().data();
        if (rows == null) {
            throw new JobException(
                    "the medium has drifted from this imported model, which holds no patterns to learn from. Work out new weights and import them, with --data if it is to heal itself.");
        }
        int modes = Math.min(
                optics.spec().modes(),
                Readout.memoriesOf(stale).stream()
                        .mapToInt(memory -> memory.modes().length)
                        .max()
                        .orElseThrow());
        MemoryTrainer.requireFeasible(optics.spec(), rows.size(), modes);
        MemorySettings settings = new MemorySettings(
                MemorySettings.Kind.BEST_CLASS,
                modes,
                stale.plan().stages().get(0).routed(),
                0);
        return MemoryTrainer.train(
                optics, Calibrator.calibrate(optics, null, progress).medium(), rows, settings, progress);
    }
}
