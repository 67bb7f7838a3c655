package org.specklet.app.drift;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.bench.Optics;
import org.specklet.core.model.Bits;
import org.specklet.core.model.Classifier;
import org.specklet.core.model.Model;
import org.specklet.core.model.Validation;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Sample;

/** Shows a model some of its own training rows, to see that it works on this bench. */
final class BenchTrial {
    private static final int MAX_ROWS = 48;
    private static final int MIN_ROWS = 8;
    private static final int EXPOSURES = 1024;
    private static final double SLACK = 0.05;
    private static final double SIGMAS = 3;

    private final Model model;
    private final List<Sample> rows;
    private final Classifier classifier;
    private final float[] readings;

    BenchTrial(Model model) {
        this.model = model;
        Dataset data = model.recipe().data();
        List<Sample> all = data == null || model.bench().objectInBeam() ? List.of() : data.samples();
        int[] labelled = IntStream.range(0, all.size())
                .filter(row -> all.get(row).label() != null)
                .toArray();
        int affordable = Math.max(
                MIN_ROWS, Math.min(MAX_ROWS, EXPOSURES / model.plan().stages().size()));
        int count = isTruthTable(model) ? labelled.length : Math.min(labelled.length, affordable);
        rows = IntStream.range(0, count)
                .mapToObj(row -> all.get(labelled[(int) ((long) row * labelled.length / count)]))
                .toList();
        classifier = new Classifier(model.network());
        readings = new float[model.plan().readings()];
    }

    /** A truth table is short, and must be right in every row. */
    static boolean isTruthTable(Model model) {
        return model.network().decision() instanceof Bits && model.recipe().data() != null;
    }

    /** False if the bench can show none of the model's rows, as when they are objects. */
    boolean possible() {
        return !rows.isEmpty();
    }

    /** What went wrong; null if it passed, or has no rows that the bench can show. */
    @Nullable
    String failure(Optics optics, float lightLevel) {
        int right = 0;
        for (Sample row : rows) {
            optics.read(model.plan(), row.pattern(), readings);
            String label = classifier
                    .classify(readings, model.plan().readsComparators() ? 1 : 1 / lightLevel)
                    .label();
            right += Objects.equals(row.label(), label) ? 1 : 0;
        }
        return right >= passMark()
                ? null
                : "it labels only " + right + " of " + rows.size() + " of its own rows rightly";
    }

    private double passMark() {
        if (isTruthTable(model)) {
            return rows.size();
        }
        Validation validation = model.validation();
        double expected = validation == null ? 0.9 : validation.accuracy();
        return rows.size() * (expected - SLACK) - SIGMAS * Math.sqrt(rows.size() * expected * (1 - expected));
    }
}
