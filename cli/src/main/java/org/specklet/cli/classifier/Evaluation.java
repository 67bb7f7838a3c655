package org.specklet.cli.classifier;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.specklet.app.rig.Rig;
import org.specklet.cli.common.OpticsSource;
import org.specklet.core.InputException;
import org.specklet.core.Progress;
import org.specklet.core.Reason;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bench.Optics;
import org.specklet.core.math.Rows;
import org.specklet.core.model.Bits;
import org.specklet.core.model.Classification;
import org.specklet.core.model.Classifier;
import org.specklet.core.model.Decision;
import org.specklet.core.model.Labels;
import org.specklet.core.model.Model;
import org.specklet.core.model.ObjectKnowledge;
import org.specklet.core.model.Probes;
import org.specklet.core.model.Validation;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;
import org.specklet.core.recording.LabelledCycles;
import org.specklet.simulator.Simulation;
import org.specklet.trainer.classifier.TradeOff;
import org.tinylog.Logger;

/** Tries a model on labelled rows, as it stands: it allows for the laser's power, and heals nothing. */
final class Evaluation {
    private static final int MAX_KEPT_FLOATS = 1 << 22;
    private static final float DRIFTED = 0.95f;

    private final Model model;
    private final Classifier classifier;
    private final List<String> truths = new ArrayList<>();
    private final List<@Nullable String> given = new ArrayList<>();
    private final List<@Nullable Reason> reasons = new ArrayList<>();
    private final List<float[]> cycles = new ArrayList<>();
    private final List<String> cycleTruths = new ArrayList<>();
    private final Map<String, String> classOfLabel = new HashMap<>();

    /** Whether a cycle ends once its label is sure, as it does on the device. */
    private boolean stopWhenSure = true;

    private boolean stoppedShort;
    private long exposures;
    private float fieldCorrelation = Float.NaN;

    Evaluation(Model model) {
        this.model = model;
        classifier = new Classifier(model.network());
    }

    void addRecorded(LabelledCycles recording) {
        model.requireFits(recording.setup().bench(), recording.file().toString());
        List<float[]> readings = recording.readings(model.plan());
        float lightScale = recording.setup().lightScaleFor(model);
        Probes.Match match = recording.setup().matchWith(model);
        fieldCorrelation = match == null ? Float.NaN : match.fieldCorrelation();
        stopWhenSure = !recording.setup().ranWith(model);
        for (int row = 0; row < readings.size(); row++) {
            add(requireNonNull(recording.cycles().get(row).label()), readings.get(row), lightScale);
        }
    }

    void addShown(OpticsSource source, Dataset data, Progress progress) {
        Rig rig = source.rig();
        Simulation objects = rig != null && source.spec().objectInBeam() ? rig.simulation() : null;
        if (rig != null && source.spec().objectInBeam() && objects == null) {
            throw new InputException(
                    "A real bench cannot put objects in its own beam. Use `specklet record`, then `specklet evaluate --recording`.");
        }
        stopWhenSure = rig == null || rig.bench().stopsEarly();
        Optics optics = source.optics();
        float lightScale = lightScale(optics);
        for (Sample row : data.samples()) {
            if (objects != null) {
                objects.placeObject(row.pattern());
            }
            add(requireNonNull(row.label()), read(optics, row.pattern()), lightScale);
            progress.report("Evaluating", truths.size(), data.size());
        }
    }

    private float lightScale(Optics optics) {
        Probes probes = model.probes();
        if (probes == null || model.plan().readsComparators()) {
            return 1;
        }
        Probes.Match match = probes.matchOn(optics);
        fieldCorrelation = match.fieldCorrelation();
        return 1 / match.lightLevel();
    }

    /** Null for an input that saturates the detectors, to which the device would give no label. */
    private float @Nullable [] read(Optics optics, Pattern pattern) {
        float[] readings = new float[model.plan().readings()];
        try {
            optics.read(model.plan(), pattern, readings);
            return readings;
        } catch (BenchFault fault) {
            if (fault.reason() != Reason.SATURATED) {
                throw fault;
            }
            return null;
        }
    }

    private void add(String label, float @Nullable [] readings, float lightScale) {
        String truth = classOfLabel.computeIfAbsent(label, this::classOf);
        truths.add(truth);
        if (readings == null) {
            given.add(null);
            reasons.add(Reason.SATURATED);
            exposures += model.plan().stages().size();
            return;
        }
        Classification result = stopWhenSure
                ? classifier.classifyEarly(readings, readings.length, lightScale)
                : classifier.classify(readings, readings.length, lightScale);
        given.add(result.label());
        reasons.add(result.reason());
        exposures += model.plan().exposuresIn(result.readings());
        stoppedShort |= readings.length < model.network().readings();
        if (!stoppedShort && (long) cycles.size() * readings.length < MAX_KEPT_FLOATS) {
            Rows.scale(readings, lightScale, readings);
            cycles.add(readings);
            cycleTruths.add(truth);
        }
    }

    /** The model's own spelling of a label. */
    private String classOf(String label) {
        List<String> meant = Labels.matching(label, model.network().decision().names());
        return meant.size() == 1 ? meant.get(0) : label;
    }

    /** Of the speckle of these rows with the model's; NaN if it is not known. */
    float fieldCorrelation() {
        return fieldCorrelation;
    }

    /** Null unless the speckle had drifted. */
    @Nullable
    String driftWarning() {
        ObjectKnowledge objects = model.recipe().objects();
        float limit =
                objects == null ? DRIFTED : Math.max(DRIFTED, objects.limits().withholdBelow());
        return fieldCorrelation < limit
                ? String.format(
                        Locale.ROOT,
                        "The speckle had drifted to a field correlation of %.2f, so this is a stale model's score. A device would heal it first, or give no labels.",
                        fieldCorrelation)
                : null;
    }

    double meanExposures() {
        return (double) exposures / truths.size();
    }

    Validation validation() {
        Decision decision = model.network().decision();
        if (!(decision instanceof Bits) && Collections.disjoint(Set.copyOf(truths), decision.names())) {
            Logger.warn(
                    "None of these rows has a label that the model knows: the first has \"{}\", and the model's first class is \"{}\"",
                    truths.get(0),
                    decision.names().get(0));
        }
        return Validation.of(truths, given).withReasons(reasons::get);
    }

    @Nullable
    TradeOff tradeOff() {
        // If only the doubtful cycles ran to their end, they are no fair sample.
        return stoppedShort ? null : TradeOff.of(model, cycles, cycleTruths);
    }
}
