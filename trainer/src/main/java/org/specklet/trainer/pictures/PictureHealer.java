package org.specklet.trainer.pictures;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Progress;
import org.specklet.core.Spread;
import org.specklet.core.bench.Optics;
import org.specklet.core.medium.Transmission;
import org.specklet.core.model.Healer;
import org.specklet.core.model.Model;
import org.specklet.core.model.ObjectKnowledge;
import org.specklet.core.model.Probes;
import org.specklet.core.pattern.ObjectPictures;
import org.specklet.trainer.classifier.ClassifierSettings;

/** Heals a model that keeps its specimens' pictures. It needs only the empty beam, on any bench with the same cells. */
public final class PictureHealer implements Healer {
    private static final int MAX_DETECTORS = 64;
    private static final int MAX_COMPARED_PICTURES = 1000;

    @Override
    public Model heal(Model stale, Optics optics, Progress progress) {
        if (isForeign(stale)) {
            return heal(retrain(stale, optics, progress), optics, progress);
        }
        CalibratedBench bench = calibrate(stale, optics, progress);
        Probes probes = Probes.read(optics, bench.probePlan(stale.plan().masks()));
        return trainer(stale, bench, progress).refit(stale, probes);
    }

    @Override
    public Model retrain(Model stale, Optics optics, Progress progress) {
        return trainer(stale, calibrate(stale, optics, progress), progress)
                .train()
                .model();
    }

    @Override
    public @Nullable Model reconsider(Model misfit, List<float[]> liveCycles, Progress progress) {
        ObjectKnowledge known = knowledge(misfit);
        ObjectPictures pictures = known.pictures();
        if (!pictures.hasPhase() || liveCycles.isEmpty()) {
            return null;
        }
        Predictions predictions = new Predictions(
                pictures.select(Spread.over(pictures.size(), MAX_COMPARED_PICTURES)),
                misfit.plan().masks(),
                misfit.bench().levels());
        LiveConjugates live = new LiveConjugates(predictions, known.transmission(), liveCycles);
        BitSet wrong = known.guessed() ? live.choice() : live.correction();
        if (wrong == null) {
            return null;
        }
        CalibratedBench bench =
                CalibratedBench.of(misfit).through(known.transmission().conjugated(wrong::get), false);
        return trainer(misfit, bench, progress).refit(misfit, requireNonNull(misfit.probes()));
    }

    /** After drift, the nearer conjugate is the right one. On a new medium live objects must choose. */
    private static CalibratedBench calibrate(Model stale, Optics optics, Progress progress) {
        if (isForeign(stale)) {
            return CalibratedBench.measure(optics, Spread.over(optics.spec().modes(), MAX_DETECTORS), progress);
        }
        CalibratedBench bench = CalibratedBench.measure(optics, stale.plan().litModes(), progress);
        ObjectKnowledge old = knowledge(stale);
        Transmission aligned = bench.transmission().alignedWith(old.transmission());
        return bench.through(aligned, old.guessed() || !aligned.isSurelyAlignedWith(old.transmission()));
    }

    /** Whether it was made for other photodiodes or another modulator: see {@link Model#on}. */
    private static boolean isForeign(Model model) {
        return model.probes() == null;
    }

    private static PictureTrainer trainer(Model model, CalibratedBench bench, Progress progress) {
        return new PictureTrainer(knowledge(model).pictures(), bench, ClassifierSettings.of(model), progress);
    }

    private static ObjectKnowledge knowledge(Model model) {
        return requireNonNull(model.recipe().objects());
    }
}
