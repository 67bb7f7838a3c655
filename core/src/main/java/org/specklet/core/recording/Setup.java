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
 */
public record Setup(
        String device,
        @Nullable String epoch,
        boolean simulated,
        BenchSpec bench,
        ExposurePlan plan,
        @Nullable Probes probes,
        @Nullable Model model) {
    /** For cycles that give no results. */
    public Setup(
            String device,
            boolean simulated,
            BenchSpec bench,
            ExposurePlan plan,
            @Nullable Probes probes,
            @Nullable Model model) {
        this(device, null, simulated, bench, plan, probes, model);
    }

    public static Setup running(String device, @Nullable String epoch, boolean simulated, Model model) {
        return new Setup(device, epoch, simulated, model.bench(), model.plan(), model.probes(), model);
    }

    /** A cycle's light scale leads back to these probes. This further factor leads on to the light that a model was made in. */
    public float lightScaleFor(Model other) {
        Probes own = other.probes();
        if (probes == null || own == null || other.plan().readsComparators()) {
            return 1;
        }
        boolean comparable = probes.plan().masks().equals(own.plan().masks())
                && Arrays.equals(probes.plan().litModes(), own.plan().litModes());
        return comparable ? probes.lightLevel(own.readings()) : 1;
    }

    Document toDocument() {
        Document document =
                new Document().put("device", device).put("epoch", epoch).put("simulated", simulated);
        return model != null
                ? document.put("model", model.toDocument().put("id", model.id()))
                : document.put("bench", bench.toDocument())
                        .put("plan", plan.toDocument())
                        .put("probes", probes == null ? null : probes.toDocument());
    }

    static Setup from(Document document) {
        String device = document.text("device");
        boolean simulated = document.flag("simulated");
        return document.has("model")
                ? running(device, document.optionalText("epoch"), simulated, Model.from(document.child("model")))
                : new Setup(
                        device,
                        simulated,
                        BenchSpec.from(document.child("bench")),
                        ExposurePlan.from(document.child("plan")),
                        document.optional("probes", Probes::from),
                        null);
    }
}
