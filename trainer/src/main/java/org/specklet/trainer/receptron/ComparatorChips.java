package org.specklet.trainer.receptron;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.specklet.core.InputException;
import org.specklet.core.Progress;
import org.specklet.core.bench.ComparatorReference;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Optics;
import org.specklet.core.bench.Stage;
import org.specklet.core.model.Model;
import org.specklet.core.pattern.Pattern;

/** A bench's hardware comparators, each wired to one photodiode that the ADC reads too. */
public final class ComparatorChips {
    /** A reference set by hand, and an LM393's own offset, are each good to a few millivolts. */
    private static final double SETTING_ERROR_VOLTS = 0.002;

    private static final double MILLIVOLTS = 1000;

    private final Optics optics;
    private final List<Integer> photodiodes;

    ComparatorChips(Optics optics) {
        this.optics = optics;
        this.photodiodes = optics.comparatorPhotodiodes();
        if (photodiodes.isEmpty()) {
            throw new InputException("This bench has no hardware comparators. Name their pins in the config, and train"
                    + " on the bench itself; or leave out --comparators.");
        }
    }

    /**
     * The model's references that the chips, as now set, do not follow. Each row is shown, and each chip must say what
     * the ADC says of its photodiode, wherever that is clear of the reference. Drift alone never puts one on this list.
     */
    public static List<ComparatorReference> misset(Model model, Optics optics) {
        List<ComparatorReference> references = model.plan().references();
        if (references.isEmpty()) {
            return List.of();
        }
        List<Pattern> rows =
                new Beams(optics.spec(), ReceptronTrainer.tableOf(model).inputs()).patterns();
        ComparatorChips chips = new ComparatorChips(optics);
        List<Response> responses = chips.inService(
                Response.measure(optics, rows, model.plan().litModes(), Response.MIN_PASSES, Progress.SILENT), 1);
        int[] comparators =
                references.stream().mapToInt(ComparatorReference::comparator).toArray();
        float[] bits = new float[rows.size() * comparators.length];
        optics.read(new ExposurePlan(ExposurePlan.of(rows, comparators).stages(), references), null, bits);
        return IntStream.range(0, comparators.length)
                .filter(place -> chips.cutAt(references.get(place), responses, Cut.CLEARANCE / 2)
                        .filter(cut -> cut.low().stream().anyMatch(row -> bits[row * comparators.length + place] > 0)
                                || cut.high().stream().anyMatch(row -> bits[row * comparators.length + place] == 0))
                        .isPresent())
                .mapToObj(references::get)
                .toList();
    }

    int count() {
        return photodiodes.size();
    }

    int on(int photodiode) {
        return Collections.frequency(photodiodes, photodiode);
    }

    int[] watched() {
        return photodiodes.stream()
                .mapToInt(photodiode -> photodiode)
                .sorted()
                .distinct()
                .toArray();
    }

    List<Response> inService(List<Response> measured, double varianceShare) {
        return measured.stream()
                .map(response ->
                        response.inService(varianceShare, SETTING_ERROR_VOLTS / fullScaleVolts(response.detector())))
                .toList();
    }

    /** What a reference does to the rows; empty if its photodiode is not among the responses. */
    Optional<Cut> cutAt(ComparatorReference reference, List<Response> responses, double margin) {
        int photodiode = reference.photodiode();
        double bound = (reference.volts() - optics.volts(photodiode, 0)) / fullScaleVolts(photodiode);
        return responses.stream()
                .filter(response -> response.detector() == photodiode)
                .findFirst()
                .map(response -> Cut.at(response, bound, margin));
    }

    /** Gives each cut a chip of its own, in order. */
    List<ComparatorReference> assign(List<Cut> cuts) {
        List<Integer> free = new ArrayList<>(photodiodes);
        List<ComparatorReference> references = new ArrayList<>();
        for (Cut cut : cuts) {
            int comparator = free.indexOf(cut.detector());
            free.set(comparator, -1);
            double volts = Math.rint(MILLIVOLTS * optics.volts(cut.detector(), (float) cut.bound())) / MILLIVOLTS;
            references.add(new ComparatorReference(comparator, cut.detector(), (float) volts));
        }
        // The bench refuses a reference that its chip cannot follow, and that is best heard before any trimmer is
        // turned.
        Stage lit = new Stage(Pattern.ones(optics.spec().inputs()), new int[] {0});
        optics.read(new ExposurePlan(List.of(lit), references), null, new float[1]);
        return references;
    }

    private double fullScaleVolts(int photodiode) {
        return optics.volts(photodiode, 1) - optics.volts(photodiode, 0);
    }
}
