package org.specklet.trainer.classifier;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.model.Model;
import org.specklet.core.model.Readout;
import org.specklet.core.model.Recipe;
import org.specklet.core.model.Scorer;
import org.specklet.core.pattern.Pattern;

/** What is costly to find, and outlasts drift: the masks, and the choice of readout. */
public final class Design {
    private static final String MASKS = "masks";
    private static final String LEARNT = "learnt";
    private static final String JITTER = "jitter";
    private static final String VARIATION = "variation";
    private static final String LARGE = "large";

    private final List<Pattern> masks;
    private final boolean learnt;
    private final @Nullable Choice choice;

    Design(List<Pattern> masks, boolean learnt, @Nullable Choice choice) {
        this.masks = List.copyOf(masks);
        this.learnt = learnt;
        this.choice = choice;
    }

    /** The design of a model that {@link TrainedReadout} made, or of a version 1 classifier. */
    public static Design of(Model model) {
        List<Pattern> masks = model.plan().masks();
        if (!(model.network().decision() instanceof Readout readout)) {
            return new Design(masks, true, null);
        }
        Recipe recipe = model.recipe();
        boolean learnt = recipe.setting(MASKS).equals(LEARNT);
        if (readout.scoring().scorer() instanceof Scorer.Perceptron network) {
            boolean sameClasses = Arrays.equals(
                    readout.stakes().classOfUnit(),
                    IntStream.range(0, readout.names().size()).toArray());
            boolean goesOn = sameClasses && Boolean.parseBoolean(recipe.setting(LARGE));
            return new Design(
                    masks,
                    learnt,
                    new Choice.Learning(
                            Float.parseFloat(recipe.setting(JITTER)),
                            recipe.setting(VARIATION),
                            goesOn ? network : null));
        }
        return new Design(
                masks, learnt, new Choice.Voting((Scorer.Vote) readout.scoring().scorer()));
    }

    public List<Pattern> masks() {
        return masks;
    }

    /** The name of the variation that the readout learns with. */
    public String variation() {
        return choice == null ? Variation.NONE.name() : choice.variation();
    }

    /** Whether the masks have seen every row but those that the first split holds. */
    boolean learnt() {
        return learnt;
    }

    /** Null if it is still to be made. */
    @Nullable
    Choice choice() {
        return choice;
    }

    Design with(Choice made) {
        return new Design(masks, learnt, made);
    }

    /** What a recipe keeps, for a model of so many rows. */
    Map<String, String> settings(int rows) {
        Map<String, String> settings = new HashMap<>(Map.of(MASKS, learnt ? LEARNT : "given"));
        if (choice instanceof Choice.Learning learning) {
            settings.put(JITTER, Float.toString(learning.jitter()));
            settings.put(VARIATION, learning.variation());
            settings.put(LARGE, Boolean.toString(learning.start() != null || rows >= NetworkTrainer.MANY_ROWS));
        }
        return settings;
    }
}
