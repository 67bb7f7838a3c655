package org.specklet.core.model;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.ImageRule;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.store.Archive;
import org.specklet.core.store.AtomicFile;
import org.specklet.core.store.Document;

/** What every training method gives and the device runs. Immutable: callers must not change its arrays. */
public final class Model {
    private static final Archive FORMAT = new Archive("model", 3);
    private static final int ID_LENGTH = 8;

    private final BenchSpec bench;
    private final ExposurePlan plan;
    private final Network network;
    private final Recipe recipe;
    private final @Nullable Probes probes;
    private final @Nullable Validation validation;
    private @Nullable String id;

    /**
     * Checks that the parts fit together.
     *
     * @param probes null if the model was made away from the bench; the device then reads them at its first start
     */
    public Model(
            BenchSpec bench,
            ExposurePlan plan,
            Network network,
            Recipe recipe,
            @Nullable Probes probes,
            @Nullable Validation validation) {
        if (plan.readings() != network.readings()) {
            throw new IllegalArgumentException(
                    "the stages give " + plan.readings() + " readings and the layers take " + network.readings());
        }
        requireWithin(bench, plan);
        if (probes != null) {
            requireWithin(bench, probes.plan());
        }
        this.bench = bench;
        this.plan = plan;
        this.network = network;
        this.recipe = recipe;
        this.probes = probes;
        this.validation = validation;
    }

    private static void requireWithin(BenchSpec bench, ExposurePlan plan) {
        int[] modes = plan.litModes();
        if (plan.inputs() != bench.inputs() || modes[modes.length - 1] >= bench.modes()) {
            throw new IllegalArgumentException("the stages use inputs or modes that the bench lacks");
        }
    }

    /** The start of a hash of the content. A model read from a file keeps the id that it was written with. */
    public synchronized String id() {
        if (id == null) {
            id = FORMAT.digest(toDocument()).substring(0, ID_LENGTH);
        }
        return id;
    }

    public BenchSpec bench() {
        return bench;
    }

    public ExposurePlan plan() {
        return plan;
    }

    public Network network() {
        return network;
    }

    public Recipe recipe() {
        return recipe;
    }

    public @Nullable Probes probes() {
        return probes;
    }

    public @Nullable Validation validation() {
        return validation;
    }

    /** The rule by which pictures become this model's inputs, if it was trained on pictures. */
    public @Nullable ImageRule imageRule() {
        Dataset data = recipe.data();
        return data == null ? null : data.imageRule();
    }

    /** A pattern that leaves out only the last inputs, which every mask darkens, at the bench's size. Any other is returned as it is. */
    public Pattern widen(Pattern pattern) {
        boolean enough = pattern.size() < bench.inputs()
                && plan.masks().stream()
                        .allMatch(mask ->
                                IntStream.range(pattern.size(), mask.size()).allMatch(input -> mask.get(input) == 0));
        return enough
                ? Pattern.generate(bench.inputs(), input -> input < pattern.size() ? pattern.get(input) : 1)
                : pattern;
    }

    /** How many inputs to draw in a row. */
    public int gridWidth() {
        ImageRule rule = imageRule();
        return rule != null ? rule.width() : (int) Math.ceil(Math.sqrt(bench.inputs()));
    }

    /** The same model, under the same id, with probes that were read after it was made. */
    public Model withProbes(Probes fresh) {
        Model model = new Model(bench, plan, network, recipe, fresh, validation);
        model.id = id();
        return model;
    }

    /**
     * The model as a device can take it, or a refusal. One that keeps its objects' pictures also suits other
     * photodiodes, or another modulator, on the same cells. It then has no probes, and gives no label until it is healed.
     */
    public Model on(BenchSpec actual, String source) {
        boolean sameCells = actual.objectInBeam() && actual.inputs() == bench.inputs() && actual.frameWidth() == 0;
        if (recipe.objects() == null || !sameCells || bench.misfits(actual).isEmpty()) {
            requireFits(actual, source);
            return this;
        }
        int[] present = Arrays.stream(plan.stages().get(0).modes())
                .map(mode -> mode % actual.modes())
                .toArray();
        Model model = new Model(actual, ExposurePlan.of(plan.masks(), present), network, recipe, null, validation);
        model.id = id();
        return model;
    }

    /** Refuses a bench that the model was not made for. {@code source} names the model. */
    public void requireFits(BenchSpec actual, String source) {
        List<String> misfits = bench.misfits(actual);
        if (!misfits.isEmpty()) {
            throw new InputException(source + ": the model does not fit this bench: " + String.join("; ", misfits)
                    + ". Train it with this config, or use the config that it was trained with.");
        }
    }

    public void save(Path file) {
        AtomicFile.write(file, this::writeTo);
    }

    public void writeTo(OutputStream out) throws IOException {
        FORMAT.write(toDocument().put("id", id()), out);
    }

    public static Model load(Path file) {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            return read(in, file.toString(), Archive.MAX_BYTES);
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }

    /** Reads a model that unpacks to at most {@code maxBytes}. {@code source} names it in errors. */
    public static Model read(InputStream in, String source, int maxBytes) throws IOException {
        return FORMAT.read(in, source, maxBytes, (document, version) -> from(document));
    }

    /** The content, without the id. */
    public Document toDocument() {
        return new Document()
                .put("bench", bench.toDocument())
                .put("plan", plan.toDocument())
                .put("network", network.toDocument())
                .put("recipe", recipe.toDocument())
                .put("probes", probes == null ? null : probes.toDocument())
                .put("validation", validation == null ? null : validation.toDocument());
    }

    public static Model from(Document document) {
        Model model = new Model(
                BenchSpec.from(document.child("bench")),
                ExposurePlan.from(document.child("plan")),
                Network.from(document.child("network")),
                Recipe.from(document.child("recipe")),
                document.optional("probes", Probes::from),
                document.optional("validation", Validation::from));
        String id = document.text("id");
        if (!id.matches("[0-9a-f]{" + ID_LENGTH + "}")) {
            throw new IllegalArgumentException("its id is not " + ID_LENGTH + " hex digits");
        }
        model.id = id;
        return model;
    }
}
