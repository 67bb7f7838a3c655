package org.specklet.trainer.deepses;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.model.BestClass;
import org.specklet.core.model.Decision;
import org.specklet.core.model.Model;
import org.specklet.core.model.Network;
import org.specklet.core.model.ObjectKnowledge;
import org.specklet.core.model.Readout;
import org.specklet.core.model.Recipe;
import org.specklet.core.model.Validation;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Sample;

/** Changes which class each unit of a model speaks for. It needs no bench, and leaves modes and weights alone. */
public final class Regrouping {
    private Regrouping() {}

    /** Renames classes. Those that get the same name merge. */
    public static Model rename(Model model, Map<String, String> newNames) {
        UnaryOperator<String> renamed = name -> newNames.getOrDefault(name, name);
        Decision old = model.network().decision();
        Decision decision = renamed(old, renamed);
        boolean merges = decision.names().size() < old.names().size();
        // Merged sums can overtake a class that used to win, so their old confusion says nothing exact.
        boolean carries = !(merges && old instanceof BestClass best && best.pooling() == BestClass.Pooling.SUM);
        Validation known = model.validation();
        Validation validation = known != null && carries ? renamed(known, renamed, merges) : null;
        return rebuilt(model, decision, (row, label) -> renamed.apply(label), validation);
    }

    /** Gives each memory of a model of memories its own new class. The old validation no longer applies. */
    public static Model relabel(Model model, List<String> labels) {
        return rebuilt(
                model,
                relabelled((BestClass) model.network().decision(), labels),
                (row, label) -> labels.get(row),
                null);
    }

    private static Decision renamed(Decision old, UnaryOperator<String> renamed) {
        if (old instanceof Readout readout) {
            return new Readout(
                    readout.scoring(), readout.exits(), readout.stakes().renamed(renamed));
        }
        BestClass best = (BestClass) old;
        return relabelled(
                best,
                Arrays.stream(best.classOfUnit())
                        .mapToObj(best::label)
                        .map(renamed)
                        .toList());
    }

    /** {@code labels} has one for each unit. */
    private static BestClass relabelled(BestClass old, List<String> labels) {
        List<String> names = labels.stream().distinct().sorted().toList();
        int[] classOfUnit = labels.stream()
                .mapToInt(label -> Collections.binarySearch(names, label))
                .toArray();
        return new BestClass(
                names, classOfUnit, old.pooling(), old.rejectRule(), Math.min(old.matches(), names.size()));
    }

    private static @Nullable Validation renamed(Validation old, UnaryOperator<String> renamed, boolean merges) {
        List<String> classes = old.classes();
        if (classes.isEmpty()) {
            return merges ? null : old;
        }
        List<String> truths = new ArrayList<>();
        List<@Nullable String> given = new ArrayList<>();
        for (int truth = 0; truth < classes.size(); truth++) {
            for (int answer = 0; answer <= classes.size(); answer++) {
                for (int count = old.count(truth, answer); count > 0; count--) {
                    truths.add(renamed.apply(classes.get(truth)));
                    given.add(answer < classes.size() ? renamed.apply(classes.get(answer)) : null);
                }
            }
        }
        Validation counted = Validation.of(truths, given);
        List<Validation.Miss> misses = old.misses().stream()
                .map(miss -> new Validation.Miss(
                        miss.row(),
                        renamed.apply(miss.truth()),
                        miss.given() == null ? null : renamed.apply(miss.given())))
                .filter(miss -> !miss.truth().equals(miss.given()))
                .toList();
        return new Validation(
                counted.rows(),
                counted.correct(),
                counted.rejected(),
                counted.classes(),
                counted.confusion(),
                misses,
                old.redundancy());
    }

    /** The recipe's rows are relabelled too, or healing would bring the old classes back. */
    private static Model rebuilt(
            Model model,
            Decision decision,
            BiFunction<Integer, String, String> labelOfRow,
            @Nullable Validation validation) {
        Recipe recipe = model.recipe();
        Dataset data = recipe.data();
        if (data != null) {
            List<Sample> rows = new ArrayList<>();
            for (Sample row : data.samples()) {
                String label = row.label();
                rows.add(
                        label == null
                                ? row
                                : new Sample(row.pattern(), labelOfRow.apply(rows.size(), label), row.group()));
            }
            data = new Dataset(rows, data.imageRule());
        }
        ObjectKnowledge objects = recipe.objects();
        if (objects != null) {
            List<String> labels = objects.pictures().labels();
            objects = objects.withLabels(IntStream.range(0, labels.size())
                    .mapToObj(row -> labelOfRow.apply(row, labels.get(row)))
                    .toList());
        }
        return new Model(
                model.bench(),
                model.plan(),
                new Network(model.network().transform(), model.network().layers(), decision),
                new Recipe(recipe.method(), recipe.settings(), data, objects),
                model.probes(),
                validation);
    }
}
