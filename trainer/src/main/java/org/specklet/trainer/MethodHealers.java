package org.specklet.trainer;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.core.bench.ComparatorReference;
import org.specklet.core.bench.Optics;
import org.specklet.core.model.Healer;
import org.specklet.core.model.Healers;
import org.specklet.core.model.Model;
import org.specklet.trainer.classifier.ClassifierHealer;
import org.specklet.trainer.classifier.ClassifierTrainer;
import org.specklet.trainer.deepses.MemoryHealer;
import org.specklet.trainer.deepses.MemorySettings;
import org.specklet.trainer.imported.ImportHealer;
import org.specklet.trainer.imported.LabModel;
import org.specklet.trainer.pictures.PictureHealer;
import org.specklet.trainer.receptron.ComparatorChips;
import org.specklet.trainer.receptron.ReceptronHealer;
import org.specklet.trainer.receptron.ReceptronTrainer;
import org.specklet.trainer.ridge.RidgeHealer;
import org.specklet.trainer.ridge.RidgeTrainer;

/** Finds the healer for a model's method. */
public final class MethodHealers implements Healers {
    @Override
    public List<ComparatorReference> missetReferences(Model model, Optics optics) {
        return ComparatorChips.misset(model, optics);
    }

    @Override
    public @Nullable Healer of(Model model) {
        if (model.recipe().objects() != null) {
            return new PictureHealer();
        }
        if (model.recipe().data() == null && !model.recipe().method().equals(LabModel.METHOD)) {
            return null;
        }
        return switch (model.recipe().method()) {
            case ClassifierTrainer.METHOD -> new ClassifierHealer();
            case MemorySettings.DEEP_SES, MemorySettings.CAM -> new MemoryHealer();
            case LabModel.METHOD -> new ImportHealer();
            case RidgeTrainer.METHOD -> new RidgeHealer();
            case ReceptronTrainer.METHOD -> new ReceptronHealer();
            default -> null;
        };
    }
}
