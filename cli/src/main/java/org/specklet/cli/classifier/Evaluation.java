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
import org.specklet.core.bench.LiveOptics;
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
import org.specklet.core.pattern.LabelledPicture;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.PictureSource;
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
    private float liveLightScale = 1;
    private float @Nullable [] emptyBeam;

    Evaluation(Model model) {
        this.model = model;
        classifier = new Classifier(model.network());
    }

    void addRecorded(LabelledCycles recording) {
        model.requireFits(recording.setup().bench(), recording.file().toString());
        List<float[]> readings = recording.readings(model.plan());
        float inverseLightLevel = recording.setup().inverseLightLevelFor(model);
        Probes.Match match = recording.setup().matchWith(model);
        fieldCorrelation = match == null ? Float.NaN : match.fieldCorrelation();
        stopWhenSure = !recording.setup().ranWith(model);
        for (int row = 0; row < readings.size(); row++) {
            add(requireNonNull(recording.cycles().get(row).label()), readings.get(row), inverseLightLevel);
        }
    }

    void addShown(OpticsSource source, Dataset data, Progress progress) {
        Simulation world = source.rig() != null && source.spec().objectInBeam() ? simulation(source) : null;
        Optics optics = begin(source);
        for (Sample row : data.samples()) {
            if (world != null) {
                world.placeObject(row.pattern());
            }
            add(requireNonNull(row.label()), read(optics, row.pattern()), liveLightScale);
            progress.report("Evaluating", truths.size(), data.size());
        }
    }

    /** Puts the object of each picture in a simulated beam, and returns their names. */
    List<String> addObjects(OpticsSource source, PictureSource pictures, Progress progress) {
        Simulation world = simulation(source);
        Optics optics = begin(source);
        List<String> names = new ArrayList<>();
        for (LabelledPicture row = pictures.next(); row != null; row = pictures.next()) {
            if (row.label() == null) {
                throw new InputException(
                        row.name() + " has no label. Keep a folder for each class, or give --labels FILE.");
            }
            world.placePicture(row.picture());
            add(row.label(), read(optics, null), liveLightScale);
            names.add(row.name());
            progress.report("Evaluating", names.size(), pictures.count());
        }
        return names;
    }

    private static Simulation simulation(OpticsSource source) {
        Rig rig = source.rig();
        Simulation world = rig == null ? null : rig.simulation();
        if (world == null) {
            throw new InputException(
                    "Only a simulated bench can put objects in its own beam. Use `specklet record`, then `specklet evaluate --recording`.");
        }
        return world;
    }

    /** Lights the bench, and reads the model's probes while the beam is empty. */
    private Optics begin(OpticsSource source) {
        Rig rig = source.rig();
        stopWhenSure = rig == null || rig.bench().stopsEarly();
        Optics optics = source.optics();
        Probes probes = model.probes();
        if (probes != null && !model.plan().readsComparators()) {
            Probes.Match match = probes.matchOn(optics);
            fieldCorrelation = match.fieldCorrelation();
            liveLightScale = 1 / match.lightLevel();
        }
        if (probes != null && model.recipe().objects() != null) {
            emptyBeam = Probes.read(optics, probes.plan()).readings();
        }
        return optics;
    }

    /** Null for an input that saturates the detectors, to which the device would give no label. */
    private float @Nullable [] read(Optics optics, @Nullable Pattern pattern) {
        float[] readings = new float[model.plan().readings()];
        try {
            if (optics instanceof LiveOptics bench && optics.spec().objectInBeam()) {
                bench.readObject(model.plan(), readings);
            } else {
                optics.read(model.plan(), pattern, readings);
            }
        } catch (BenchFault fault) {
            if (fault.reason() != Reason.SATURATED) {
                throw fault;
            }
            return null;
        }
        ObjectKnowledge objects = model.recipe().objects();
        if (objects != null && emptyBeam != null) {
            objects.correction().apply(readings, emptyBeam, liveLightScale);
        }
        return readings;
    }

    private void add(String label, float @Nullable [] readings, float inverseLightLevel) {
        String truth = classOfLabel.computeIfAbsent(label, this::classOf);
        truths.add(truth);
        if (readings == null) {
            given.add(null);
            reasons.add(Reason.SATURATED);
            exposures += model.plan().stages().size();
            return;
        }
        Classification result = stopWhenSure
                ? classifier.classifyEarly(readings, readings.length, inverseLightLevel)
                : classifier.classify(readings, readings.length, inverseLightLevel);
        given.add(result.label());
        reasons.add(result.reason());
        exposures += model.plan().exposuresIn(result.readings());
        stoppedShort |= readings.length < model.network().readings();
        if (!stoppedShort && (long) cycles.size() * readings.length < MAX_KEPT_FLOATS) {
            Rows.scale(readings, inverseLightLevel, readings);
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
