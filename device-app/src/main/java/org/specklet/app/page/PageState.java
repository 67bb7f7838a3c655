package org.specklet.app.page;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.app.device.DeviceSnapshot;
import org.specklet.app.device.DeviceView;
import org.specklet.core.Reason;
import org.specklet.core.Spread;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.Stage;
import org.specklet.core.math.Rows;
import org.specklet.core.model.Bits;
import org.specklet.core.model.Decision;
import org.specklet.core.model.Model;
import org.specklet.core.model.Validation;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.result.Result;

/** All that the page shows, from one snapshot, small enough to send twice a second whatever the model's size. */
final class PageState {
    private static final int MAX_BARS = 64;
    private static final int MAX_CLASSES_SHOWN = 5;
    private static final int MAX_MATRIX_CLASSES = 40;
    private static final int SPECKLE_SIDE = 48;

    private final DeviceView device;
    private final History history;
    private final boolean hasGates;
    private final SpecimenFinder specimens = new SpecimenFinder();

    PageState(DeviceView device, History history, boolean hasGates) {
        this.hasGates = hasGates;
        this.device = device;
        this.history = history;
    }

    Map<String, @Nullable Object> now() {
        DeviceSnapshot now = device.snapshot();
        Map<String, @Nullable Object> state = new LinkedHashMap<>(now.health().fields());
        state.put("device", device.deviceId());
        state.put("simulated", device.simulated());
        state.put("has_gates", hasGates);
        state.put("heal_below", now.driftLimits().healBelow());
        state.put("withhold_below", now.driftLimits().withholdBelow());
        state.put(
                "history", history.points().stream().map(History.Point::toList).toList());
        state.put("recent", now.recent().stream().map(Result::fields).toList());
        state.put("about_model", about(now.model()));
        DeviceSnapshot.FinishedCycle latest = now.latest();
        if (latest != null) {
            state.put("age_s", now.sinceLatest().toMillis() / 1000.0);
            state.put("cycle", cycle(latest, now.health().lightLevel()));
        }
        return state;
    }

    private static Map<String, Object> about(Model model) {
        Map<String, Object> about = new LinkedHashMap<>();
        Decision decision = model.network().decision();
        about.put("method", model.recipe().method());
        about.put("objects", model.bench().objectInBeam());
        about.put("phase", model.bench().levels().hasPhase());
        about.put("bits", decision instanceof Bits);
        about.put(
                "outputs",
                Math.min(decision.names().size(), decision instanceof Bits ? Bits.MAX_BITS : MAX_CLASSES_SHOWN));
        Validation validation = model.validation();
        if (validation != null) {
            about.put("validation", validation.describe());
            if (validation.classes().size() <= MAX_MATRIX_CLASSES) {
                about.put("classes", validation.classes());
                about.put("confusion", validation.confusionRows());
            }
        }
        return about;
    }

    /** One exposure of the cycle is shown; which one moves on with each result. */
    private Map<String, @Nullable Object> cycle(DeviceSnapshot.FinishedCycle cycle, float lightLevel) {
        Model model = cycle.model();
        List<Stage> stages = model.plan().stages();
        int[] starts = new int[stages.size() + 1];
        int used = 0;
        for (; used < stages.size() && starts[used] < cycle.readings().length; used++) {
            starts[used + 1] = starts[used] + stages.get(used).readings();
        }
        int shown = (int) (cycle.result().seq() % Math.max(1, used));
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("exposures_used", used);
        fields.put("exposures", stages.size());
        fields.put("shown", shown + 1);
        fields.put("grid_width", model.gridWidth());
        fields.put(
                "input",
                cycle.input() == null
                        ? null
                        : usedPart(cycle.input(), model.plan().masks()));
        fields.put("mask", stages.get(shown).mask().toString());
        fields.put("probabilities", probabilities(cycle));
        fields.put(
                "specimen",
                cycle.scores().length == 0
                        ? null
                        : specimens.nearest(model, cycle.readings(), Float.isNaN(lightLevel) ? 1 : lightLevel));
        if (used > 0) {
            Stage stage = stages.get(shown);
            float[] levels = stage.routed()
                    ? cycle.readings()
                    : Arrays.copyOfRange(cycle.readings(), starts[shown], starts[shown + 1]);
            if (levels.length > MAX_BARS && model.bench().frameWidth() > 0 && !stage.routed()) {
                fields.put("speckle", speckle(model.bench(), stage.modes(), levels));
            } else {
                int[] bars = Spread.over(levels.length, MAX_BARS);
                fields.put("levels", Rows.pick(levels, bars));
                fields.put(
                        "level_names",
                        stage.routed()
                                ? bars
                                : Arrays.stream(bars)
                                        .map(bar -> stage.modes()[bar])
                                        .toArray());
            }
        }
        return fields;
    }

    /** With a dot for each input that every mask leaves out. */
    private static String usedPart(Pattern input, List<Pattern> masks) {
        StringBuilder cells = new StringBuilder(input.toString());
        IntStream.range(0, input.size())
                .filter(cell -> masks.stream().allMatch(mask -> mask.get(cell) == 0))
                .forEach(cell -> cells.setCharAt(cell, '.'));
        return cells.toString();
    }

    /** One of the pixels that were read in each cell of a square, as a percentage of full scale; -1 if none was. */
    private static int[] speckle(BenchSpec bench, int[] modes, float[] levels) {
        int[] cells = new int[SPECKLE_SIDE * SPECKLE_SIDE];
        Arrays.fill(cells, -1);
        int height = bench.modes() / bench.frameWidth();
        for (int i = 0; i < modes.length; i++) {
            int row = modes[i] / bench.frameWidth() * SPECKLE_SIDE / height;
            int column = modes[i] % bench.frameWidth() * SPECKLE_SIDE / bench.frameWidth();
            cells[row * SPECKLE_SIDE + column] = Math.max(0, Math.round(100 * levels[i]));
        }
        return cells;
    }

    /** The likeliest classes. None for an input that is unlike them all, since its odds would mean nothing. */
    private static List<List<Object>> probabilities(DeviceSnapshot.FinishedCycle cycle) {
        Decision decision = cycle.model().network().decision();
        if (cycle.scores().length == 0
                || decision instanceof Bits
                || cycle.result().reason() == Reason.UNKNOWN_INPUT) {
            return List.of();
        }
        float[] probabilities = Probabilities.of(decision, cycle.scores(), cycle.result());
        return Arrays.stream(Rows.highest(probabilities, MAX_CLASSES_SHOWN))
                .boxed()
                .sorted(Comparator.comparing(index -> -probabilities[index]))
                .map(index -> List.<Object>of(decision.names().get(index), probabilities[index]))
                .toList();
    }
}
