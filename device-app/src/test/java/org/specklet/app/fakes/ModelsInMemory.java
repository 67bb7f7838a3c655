package org.specklet.app.fakes;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.specklet.app.drift.ModelStore;
import org.specklet.core.model.Model;

/** A model store with no disk. */
public final class ModelsInMemory implements ModelStore {
    public final List<Model> healed = new CopyOnWriteArrayList<>();
    public volatile Runnable whileInstalling = () -> {};

    private final Model original;
    private volatile Model base;
    private volatile Model replaced;

    public ModelsInMemory(Model original) {
        this.original = original;
        base = original;
    }

    @Override
    public Model original() {
        return original;
    }

    @Override
    public Model latest() {
        return healed.isEmpty() ? base : healed.get(healed.size() - 1);
    }

    @Override
    public Model base() {
        return base;
    }

    @Override
    public Model predecessor(Model active) {
        return replaced;
    }

    @Override
    public void keepHealed(Model model) {
        healed.add(model);
    }

    @Override
    public void install(Model model, Model active) {
        whileInstalling.run();
        replaced = active;
        base = model;
    }
}
