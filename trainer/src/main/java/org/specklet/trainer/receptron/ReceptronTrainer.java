package org.specklet.trainer.receptron;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.JobException;
import org.specklet.core.Progress;
import org.specklet.core.Reason;
import org.specklet.core.bench.ComparatorReference;
import org.specklet.core.bench.Optics;
import org.specklet.core.model.Classifier;
import org.specklet.core.model.Model;
import org.specklet.core.model.Probes;
import org.specklet.core.model.Recipe;
import org.specklet.core.model.Validation;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;

/** Shows every row of a truth table, measures light and noise, and sets the comparators that give it. */
public final class ReceptronTrainer {
    public static final String METHOD = "receptron";

    private static final String OUTPUTS = "outputs";
    private static final String COMPARATORS = "comparators";
    /** Short tables get more passes, since the noise is estimated from this many readings. */
    private static final int NOISE_EXPOSURES = 256;
    /** With more detectors than this, a shortlist is drawn up first. */
    private static final int MAX_DETECTORS = 512;
    /** Exposures to average in a cycle. More are used only when fewer leave no safe margin. */
    private static final int[] EXPOSURES = {1, 4, 16};

    private static final int TRIAL_PASSES = 2;

    private final TruthTable table;
    private final Optics optics;
    private final Progress progress;
    private final Beams beams;
    private final int passes;

    public ReceptronTrainer(TruthTable table, Optics optics, Progress progress) {
        this.table = table;
        this.optics = optics;
        this.progress = progress;
        this.beams = new Beams(optics.spec(), table.inputs());
        this.passes =
                Math.max(Response.MIN_PASSES, (optics.spec().frameWidth() > 0 ? 0 : NOISE_EXPOSURES) / table.rows());
    }

    static TruthTable tableOf(Model model) {
        return TruthTable.ofBits(List.of(model.recipe().setting(OUTPUTS).split(" ")));
    }

    static boolean usesChips(Model model) {
        return model.recipe().setting(COMPARATORS).equals("hardware");
    }

    /** Trains thresholds that the device applies to ADC or camera readings. */
    public Receptron inSoftware() {
        int[] detectors = IntStream.range(0, Math.min(optics.spec().modes(), MAX_DETECTORS))
                .toArray();
        FlatField flatField = FlatField.NONE;
        if (optics.spec().modes() > MAX_DETECTORS) {
            FrameStack frames = new FrameStack(optics, beams.patterns(), progress);
            progress.report("Searching the frames", 0, 1);
            detectors = frames.shortlist(table.columns());
            progress.report("Searching the frames", 1, 1);
            flatField = frames.flatField();
        }
        List<Response> measured = Response.measureUnclipped(optics, beams.patterns(), detectors, passes, progress);
        List<Response> responses = measured;
        for (int exposures : EXPOSURES) {
            responses = measured.stream()
                    .map(response -> response.inService(1.0 / exposures + 1.0 / passes, 0))
                    .toList();
            Optional<List<Gate>> gates = GateSearch.find(table.columns(), responses, detector -> Integer.MAX_VALUE);
            if (gates.isPresent()) {
                Circuit circuit = Circuit.inSoftware(table.names(), gates.get(), beams.mask(), exposures, flatField);
                return finish(gates.get(), circuit, circuit, "software");
            }
        }
        throw noMargin(
                responses,
                detectors.length - measured.size(),
                "Add detectors, or move them; or give them more light and less noise.");
    }

    /**
     * Trains the references of hardware comparators, through the ADC.
     *
     * @param present references to keep if they still give a safe margin
     */
    public Receptron inHardware(List<ComparatorReference> present) {
        ComparatorChips chips = new ComparatorChips(optics);
        List<Response> responses = chips.inService(
                Response.measureUnclipped(optics, beams.patterns(), chips.watched(), passes, progress),
                1 + 1.0 / passes);
        // A chip needs no band between low and high, so the clearance alone is safe. New references get more, to last.
        List<Cut> kept = present.stream()
                .flatMap(reference -> chips.cutAt(reference, responses, Cut.CLEARANCE).stream())
                .toList();
        if (!present.isEmpty() && kept.size() == present.size()) {
            Optional<List<Gate>> gates = NetworkSearch.gatesOn(table.columns(), kept);
            if (gates.isPresent()) {
                return finishOnChips(gates.get(), kept, present);
            }
        }
        List<Gate> gates = GateSearch.find(table.columns(), responses, chips::on)
                .orElseThrow(() -> noMargin(
                        responses,
                        chips.watched().length - responses.size(),
                        "Wire more than these " + chips.count() + " comparators, or train with --no-comparators."));
        List<Cut> cuts = Gate.cuts(gates);
        return finishOnChips(gates, cuts, chips.assign(cuts));
    }

    private Receptron finishOnChips(List<Gate> gates, List<Cut> cuts, List<ComparatorReference> references) {
        // Nobody has set new references yet, so the trial reads the same thresholds through the ADC.
        Circuit twin = Circuit.inSoftware(table.names(), gates, beams.mask(), 1, FlatField.NONE);
        Circuit circuit =
                cuts.isEmpty() ? twin : Circuit.inHardware(table.names(), gates, beams.mask(), cuts, references);
        return finish(gates, circuit, twin, "hardware");
    }

    private Receptron finish(List<Gate> gates, Circuit circuit, Circuit tried, String comparators) {
        TruthTable settled =
                new TruthTable(table.names(), gates.stream().map(Gate::column).toList());
        Validation validation = trial(tried, settled);
        if (validation.correct() < validation.rows()) {
            throw new JobException("No safe margin: on fresh exposures, " + (validation.rows() - validation.correct())
                    + " of " + validation.rows()
                    + " rows failed. The light changed during training; let the laser and the medium settle.");
        }
        Dataset rows = new Dataset(IntStream.range(0, table.rows())
                .mapToObj(row -> new Sample(beams.input(row), settled.label(row), null))
                .toList());
        Recipe recipe =
                new Recipe(METHOD, Map.of(OUTPUTS, String.join(" ", table.toBits()), COMPARATORS, comparators), rows);
        Probes probes = Probes.of(optics, circuit.plan());
        return new Receptron(
                new Model(optics.spec(), circuit.plan(), circuit.network(), recipe, probes, validation),
                IntStream.range(0, gates.size())
                        .mapToObj(i -> Receptron.Output.of(table.names().get(i), gates.get(i)))
                        .toList(),
                Gate.cuts(gates).size());
    }

    /** Runs every row on exposures that the search never saw, in one batch. */
    private Validation trial(Circuit circuit, TruthTable settled) {
        int exposures = circuit.plan().stages().size();
        int[] detectors = circuit.plan().stages().get(0).modes();
        List<Pattern> patterns = beams.patterns();
        List<Integer> rows = IntStream.range(0, TRIAL_PASSES * table.rows())
                .mapToObj(cycle -> cycle % table.rows())
                .toList();
        Classifier classifier = new Classifier(circuit.network());
        float[] readings = new float[circuit.plan().readings()];
        List<@Nullable String> given = new ArrayList<>();
        optics.expose(
                rows.stream()
                        .flatMap(row -> Collections.nCopies(exposures, patterns.get(row)).stream())
                        .toList(),
                (index, frame) -> {
                    for (int i = 0; i < detectors.length; i++) {
                        readings[index % exposures * detectors.length + i] = frame[detectors[i]];
                    }
                    if ((index + 1) % exposures == 0) {
                        given.add(classifier.classify(readings, 1).label());
                        progress.report("Trying every row", given.size(), rows.size());
                    }
                });
        return Validation.of(rows.stream().map(settled::label).toList(), given).withReasons(row -> Reason.NOISE_MARGIN);
    }

    private JobException noMargin(List<Response> responses, int clipping, String cure) {
        String cause = new NetworkSearch(responses)
                .hardestPair(table.columns())
                .filter(pair -> pair.margin() < Cut.SAFE_MARGIN)
                .map(pair -> String.format(
                        Locale.ROOT,
                        "inputs %s and %s need different outputs, but the best threshold between them has a margin of %.1fσ, and %.0fσ is safe",
                        table.rowName(pair.row()),
                        table.rowName(pair.other()),
                        pair.margin(),
                        Cut.SAFE_MARGIN))
                .orElse("there are too few comparators to tell apart all the inputs whose outputs differ");
        boolean mirrored = optics.spec().levels().hasPhase()
                && table.columns().stream()
                        .anyMatch(column -> IntStream.range(0, table.rows())
                                .anyMatch(row ->
                                        column.charAt(row) == '0' && column.charAt(table.rows() - 1 - row) == '1'));
        return new JobException("No safe margin: " + cause + ". "
                + (mirrored
                        ? "A ±1 modulator gives an input and its opposite the same light; use an on/off one."
                        : cure)
                + (clipping > 0 ? " Less light would bring back " + clipping + " detectors that clip." : ""));
    }
}
