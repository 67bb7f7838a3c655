package org.specklet.app.drift;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.app.state.StateDirectory;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.model.Model;
import org.tinylog.Logger;

/** Keeps the descendants of a model as files in {@code models/<its id>/}. */
public final class Lineage implements ModelStore {
    private final Model original;
    private final BenchSpec bench;
    private final Path installed;
    private final Path replaced;
    private final Path healed;
    private final Path previous;
    private Model base;

    public Lineage(StateDirectory state, Model original, BenchSpec bench) {
        this.original = original;
        this.bench = bench;
        Path folder = state.folder("models/" + original.id());
        installed = folder.resolve("installed.model");
        replaced = folder.resolve("replaced.model");
        healed = folder.resolve("healed.model");
        previous = folder.resolve("previous.model");
        base = Objects.requireNonNullElse(load(installed), original);
    }

    @Override
    public Model original() {
        return original;
    }

    @Override
    public Model latest() {
        Model latest =
                Objects.requireNonNullElseGet(load(healed), () -> Objects.requireNonNullElse(load(previous), base));
        if (!latest.id().equals(original.id())) {
            Logger.info("Model {} resumes as its descendant {}", original.id(), latest.id());
        }
        return latest;
    }

    @Override
    public Model base() {
        return base;
    }

    @Override
    public @Nullable Model predecessor(Model active) {
        return Stream.<Supplier<@Nullable Model>>of(() -> load(replaced), () -> load(previous), () -> base)
                .map(Supplier::get)
                .filter(model -> model != null && !model.id().equals(active.id()))
                .findFirst()
                .orElse(null);
    }

    @Override
    public void keepHealed(Model model) {
        try {
            if (Files.exists(healed)) {
                Files.move(healed, previous, StandardCopyOption.ATOMIC_MOVE);
            }
            model.save(healed);
        } catch (IOException | JobException | InputException e) {
            Logger.warn("The healed model is in use but could not be saved: {}", e.getMessage());
        }
    }

    @Override
    public void install(Model model, Model active) {
        active.save(replaced);
        try {
            Files.deleteIfExists(previous);
            Files.deleteIfExists(healed);
        } catch (IOException e) {
            throw new JobException(e.getMessage() + ": cannot be removed.", e);
        }
        model.save(installed);
        base = model;
    }

    private @Nullable Model load(Path file) {
        if (!Files.exists(file)) {
            return null;
        }
        try {
            Model model = Model.load(file);
            model.requireFits(bench, file.toString());
            return model;
        } catch (InputException e) {
            Logger.warn("Passing over a stored model. {}", e.getMessage());
            return null;
        }
    }
}
