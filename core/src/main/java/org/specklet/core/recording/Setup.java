package org.specklet.core.recording;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.model.Model;
import org.specklet.core.model.Probes;
import org.specklet.core.store.Document;

/**
 * What the cycles after it were read with.
 *
 * @param epoch names the count that the cycles' {@code seq} belongs to; null if they were only recorded, or by a
 *     release without epochs
 * @param probes read with the beam empty, so that a model trained from the recording can see drift
 * @param model the model that classified the cycles; null if they were only recorded
 * @param emptyBeam from which the pictures of the cycles' objects follow; null if it was not calibrated
 * @param sitting a digest of the picture files that stood for the objects, by which {@code record} resumes them
 */
public record Setup(
        String device,
        @Nullable String epoch,
        boolean simulated,
        BenchSpec bench,
        ExposurePlan plan,
        @Nullable Probes probes,
        @Nullable Model model,
        @Nullable EmptyBeam emptyBeam,
        @Nullable String sitting) {

    public Setup {
        if (emptyBeam != null
                && (emptyBeam.readings().length != plan.readings()
                        || emptyBeam.transmission().cells() != bench.inputs()
                        || emptyBeam.transmission().detectors() * plan.stages().size() != plan.readings())) {
            throw new IllegalArgumentException("the calibration does not match the masks");
        }
    }

    /** For cycles that give no results. */
    public Setup(
            String device,
            boolean simulated,
            BenchSpec bench,
            ExposurePlan plan,
            @Nullable Probes probes,
            @Nullable Model model) {
        this(device, null, simulated, bench, plan, probes, model, null, null);
    }

    public static Setup running(String device, @Nullable String epoch, boolean simulated, Model model) {
        return new Setup(device, epoch, simulated, model.bench(), model.plan(), model.probes(), model, null, null);
    }

    /** The same, once the empty beam has been read. */
    public Setup withLight(Probes read, @Nullable EmptyBeam calibrated) {
        return new Setup(device, epoch, simulated, bench, plan, read, model, calibrated, sitting);
    }

    public Setup inSitting(@Nullable String name) {
        return new Setup(device, epoch, simulated, bench, plan, probes, model, emptyBeam, name);
    }

    /** Whether this model ran the cycles, and so chose where each of them ended. */
    public boolean ranWith(Model other) {
        return model != null && model.id().equals(other.id());
    }

    /** Where the readings came from, to stand beside a figure. Only a table's come with neither probes nor a model. */
    public String origin() {
        if (probes == null && model == null) {
            return "from imported readings";
        }
        return simulated ? "from a simulated recording" : "from a recording";
    }

    /** A cycle's light scale leads back to these probes. This further factor leads on to the light that a model was made in. */
    public float inverseLightLevelFor(Model other) {
        Probes.Match match = matchWith(other);
        return match == null || other.plan().readsComparators() ? 1 : match.lightLevel();
    }

    /** The model's probes against these. Null unless both have probes of the same patterns. */
    public Probes.@Nullable Match matchWith(Model other) {
        Probes own = other.probes();
        if (probes == null || own == null) {
            return null;
        }
        boolean comparable = probes.plan().masks().equals(own.plan().masks())
                && Arrays.equals(probes.plan().litModes(), own.plan().litModes());
        return comparable
                ? new Probes.Match(probes.fieldCorrelation(own.readings()), probes.lightLevel(own.readings()))
                : null;
    }

    Document toDocument() {
        Document document =
                new Document().put("device", device).put("epoch", epoch).put("simulated", simulated);
        return model != null
                ? document.put("model", model.toDocument().put("id", model.id()))
                : document.put("bench", bench.toDocument())
                        .put("plan", plan.toDocument())
                        .put("probes", probes == null ? null : probes.toDocument())
                        .put("empty_beam", emptyBeam == null ? null : emptyBeam.toDocument())
                        .put("sitting", sitting);
    }

    static Setup from(Document document) {
        String device = document.text("device");
        boolean simulated = document.flag("simulated");
        return document.has("model")
                ? running(device, document.optionalText("epoch"), simulated, Model.from(document.child("model")))
                : new Setup(
                        device,
                        null,
                        simulated,
                        BenchSpec.from(document.child("bench")),
                        ExposurePlan.from(document.child("plan")),
                        document.optional("probes", Probes::from),
                        null,
                        document.optional("empty_beam", EmptyBeam::from),
                        document.optionalText("sitting"));
    }
}
