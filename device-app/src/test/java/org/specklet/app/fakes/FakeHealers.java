package org.specklet.app.fakes;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.specklet.core.Progress;
import org.specklet.core.bench.ComparatorReference;
import org.specklet.core.bench.Optics;
import org.specklet.core.model.Healer;
import org.specklet.core.model.Healers;
import org.specklet.core.model.Model;

/** Heals a {@link FakeBench}'s model by reading new probes, unless a test says otherwise. */
public final class FakeHealers implements Healers, Healer {
    public final AtomicInteger healings = new AtomicInteger();
    public volatile boolean healable = true;
    public volatile List<String> names = List.of("a", "b");
    public volatile UnaryOperator<Model> finish = model -> model;
    public volatile Consumer<Progress> whileHealing = progress -> {};
    public volatile Function<List<float[]>, Model> secondOpinion = cycles -> null;

    @Override
    public Healer of(Model model) {
        return healable ? this : null;
    }

    @Override
    public List<ComparatorReference> missetReferences(Model model, Optics optics) {
        return List.of();
    }

    @Override
    public Model heal(Model stale, Optics optics, Progress progress) {
        healings.incrementAndGet();
        whileHealing.accept(progress);
        return finish.apply(FakeBench.model(optics, names));
    }

    @Override
    public Model retrain(Model stale, Optics optics, Progress progress) {
        return heal(stale, optics, progress);
    }

    @Override
    public Model reconsider(Model misfit, List<float[]> liveCycles, Progress progress) {
        return secondOpinion.apply(liveCycles);
    }
}
