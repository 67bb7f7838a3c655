package org.specklet.trainer.deepses;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.specklet.core.HeapBudget;
import org.specklet.core.JobException;
import org.specklet.core.Progress;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.Optics;
import org.specklet.core.medium.Medium;
import org.specklet.core.model.Layer;
import org.specklet.core.model.Model;
import org.specklet.core.model.Network;
import org.specklet.core.model.Probes;
import org.specklet.core.model.ShortlistLayer;
import org.specklet.core.model.SparseLayer;
import org.specklet.core.model.Transform;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;
import org.specklet.core.store.Archive;
import org.specklet.trainer.memories.BalancedStorage;
import org.specklet.trainer.memories.Memory;
import org.specklet.trainer.memories.ModeSelection;
import org.specklet.trainer.memories.Readout;

/** Makes Deep-SES and content-addressable models: one memory a row, grouped by label. */
public final class MemoryTrainer {
    /** A mode of a memory, through its copies on the way into the model's file. */
    private static final int BYTES_PER_WEIGHT = 56;

    private static final int BYTES_PER_ROW = 600;
    private static final int FILE_BYTES_PER_WEIGHT = 8;
    /** With a lower bar most memories pass, and with fewer modes the preview is most of the sum. */
    private static final float MIN_USEFUL_BAR = 0.25f;

    private static final int MIN_SHORTLIST_MODES = 2 * ShortlistLayer.PREVIEW_READINGS;

    private MemoryTrainer() {}

    /** Refuses, before the bench is calibrated, a job that could not be finished. */
    public static void requireFeasible(BenchSpec spec, int rows, int modes) {
        ModeSelection.requireCount(modes, spec.modes());
        long weights = (long) rows * modes;
        String job = "Storing " + rows + " memories of " + modes + " modes";
        if (weights * FILE_BYTES_PER_WEIGHT + (long) rows * spec.inputs() > Archive.MAX_BYTES * 9L / 10) {
            throw new JobException(job + " would pass a model's limit of " + (Archive.MAX_BYTES >> 20)
                    + " MB. Use fewer rows or modes.");
        }
        long mediumBytes = 2L * Float.BYTES * spec.inputs() * spec.modes();
        HeapBudget.require(mediumBytes + weights * BYTES_PER_WEIGHT + rows * (BYTES_PER_ROW + 3L * spec.inputs()), job);
    }

    /** {@code medium} is the calibration of all modes of {@code optics}. A row with no label is named by its number. */
    public static Model train(Optics optics, Medium medium, Dataset data, MemorySettings settings, Progress progress) {
        return extend(List.of(), optics, medium, data, settings, progress);
    }

    /** Stores more rows in a model. The memories that it has keep their modes and weights. */
    public static Model add(Model model, Optics optics, Medium medium, Dataset more, Progress progress) {
        Dataset old = rowsOf(model);
        Dataset all = new Dataset(
                Stream.concat(old.samples().stream(), more.samples().stream()).toList(), old.imageRule());
        return extend(Readout.memoriesOf(model), optics, medium, all, MemorySettings.of(model.recipe()), progress);
    }

    /** The stored rows, one for each memory. */
    public static Dataset rowsOf(Model model) {
        return Objects.requireNonNull(model.recipe().data());
    }

    private static Model extend(
            List<Memory> kept, Optics optics, Medium medium, Dataset data, MemorySettings settings, Progress progress) {
        List<Pattern> fresh = data.patterns().subList(kept.size(), data.size());
        BalancedStorage storage = new BalancedStorage(medium, optics);
        List<Memory> memories = new ArrayList<>(kept);
        memories.addAll(storage.store(fresh, settings.modes(), progress));
        MemoryBank bank = new MemoryBank(medium, optics.spec(), memories, data.patterns());
        int inputs = data.inputs();
        Readout readout = settings.analog() ? Readout.analog(memories, inputs) : Readout.digital(memories, inputs);
        Probes probes = Probes.of(optics, readout.plan());
        Dataset named = named(data);
        Judgement judgement = Judgement.of(bank, named, settings, progress);
        Network network = network(readout.layer(SparseLayer.Output.SUM, List.of()), bank, judgement);
        return new Model(
                optics.spec(), readout.plan(), network, settings.recipe(named), probes, judgement.validation());
    }

    static Network network(SparseLayer sums, MemoryBank bank, Judgement judgement) {
        float bar = judgement.shortlistBar();
        boolean shortlists = bar >= MIN_USEFUL_BAR && sums.sources().length >= MIN_SHORTLIST_MODES * sums.units();
        List<Layer> layers = shortlists
                ? List.of(bank.shortlistLayer(sums, bar))
                : List.of(sums, bank.normalisingLayer(judgement.gate()));
        return new Network(Transform.NONE, layers, judgement.decision());
    }

    private static Dataset named(Dataset data) {
        List<Sample> named = new ArrayList<>();
        for (Sample sample : data.samples()) {
            named.add(
                    sample.label() != null
                            ? sample
                            : new Sample(sample.pattern(), Integer.toString(named.size()), sample.group()));
        }
        return new Dataset(named, data.imageRule());
    }
}
