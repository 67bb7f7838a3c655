package org.specklet.trainer.deepses;

import java.util.Arrays;
import java.util.List;
import org.specklet.core.Progress;
import org.specklet.core.bench.Optics;
import org.specklet.core.medium.Medium;
import org.specklet.core.model.Healer;
import org.specklet.core.model.Model;
import org.specklet.core.model.Network;
import org.specklet.core.model.Probes;
import org.specklet.core.pattern.Dataset;
import org.specklet.trainer.calibration.Calibrator;
import org.specklet.trainer.memories.Memory;
import org.specklet.trainer.memories.Readout;

/** Heals the models of {@link MemorySettings#DEEP_SES} and {@link MemorySettings#CAM}, analog or not. */
public final class MemoryHealer implements Healer {
    /** Keeps every memory's modes and λ, and so its selector frame. Only those modes are calibrated. */
    @Override
    public Model heal(Model stale, Optics optics, Progress progress) {
        if (stale.validation() == null) {
            // With no score to compare, nothing would ever show that the old modes have faded.
            return retrain(stale, optics, progress);
        }
        Probes probes = Probes.capture(optics, stale.plan());
        int[] lit = stale.plan().litModes();
        Medium medium = Calibrator.calibrate(optics, lit, progress).medium();
        List<Memory> memories = Readout.memoriesOf(stale).stream()
                .map(memory -> memory.renumbered(mode -> Arrays.binarySearch(lit, mode)))
                .toList();
        Dataset data = MemoryTrainer.rowsOf(stale);
        MemoryBank bank = new MemoryBank(medium, optics.spec(), memories, data.patterns());
        Judgement judgement = Judgement.of(bank, data, MemorySettings.of(stale.recipe()), progress);
        Network network = MemoryTrainer.network(Readout.sumsOf(stale), bank, judgement);
        return new Model(optics.spec(), stale.plan(), network, stale.recipe(), probes, judgement.validation());
    }

    @Override
    public Model retrain(Model stale, Optics optics, Progress progress) {
        Dataset data = MemoryTrainer.rowsOf(stale);
        MemorySettings settings = MemorySettings.of(stale.recipe());
        MemoryTrainer.requireFeasible(optics.spec(), data.size(), settings.modes());
        return MemoryTrainer.train(
                optics, Calibrator.calibrate(optics, null, progress).medium(), data, settings, progress);
    }
}
