package org.specklet.app.page;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.specklet.app.device.DeviceSnapshot;
import org.specklet.app.device.DeviceView;
import org.specklet.core.Spread;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.Stage;
import org.specklet.core.math.Rows;
import org.specklet.core.model.SparseLayer;
import org.specklet.core.model.Validation;
import org.specklet.core.result.Result;

/** All that the page shows, small enough to send twice a second whatever the model's size. */
final class PageState {
    private static final int MAX_BARS = 64;
    private static final int MAX_SCORES = 12;
    private static final int MAX_CLASSES = 40;
    private static final int SPECKLE_SIDE = 48;

    private PageState() {}

    static Map<String, @Nullable Object> of(DeviceView device, History history) {
        DeviceSnapshot now = device.snapshot();
        Map<String, @Nullable Object> state = new LinkedHashMap<>(now.health().fields());
        state.put("device", device.deviceId());
        state.put("simulated", device.simulated());
        state.put("history", history.points());
        state.put("recent", now.recent().stream().map(Result::fields).toList());
        Validation validation = now.model().validation();
        if (validation != null) {
            state.put("validation", validation.describe());
            if (validation.classes().size() <= MAX_CLASSES) {
                state.put("confusion", Map.of("classes", validation.classes(), "rows", validation.confusionRows()));
            }
        }
        DeviceSnapshot.FinishedCycle latest = now.latest();
        if (latest != null) {
            addCycle(state, latest);
        }
        return state;
    }

    /** One exposure of the cycle is shown; which one moves on with each result. */
    private static void addCycle(Map<String, @Nullable Object> state, DeviceSnapshot.FinishedCycle cycle) {
        List<Stage> stages = cycle.model().plan().stages();
        int shown = (int) (cycle.result().seq() % stages.size());
        state.put("exposure", (shown + 1) + " of " + stages.size());
        state.put("grid_width", cycle.model().gridWidth());
        state.put("input", cycle.input() == null ? null : cycle.input().toString());
        state.put("mask", stages.get(shown).mask().toString());
        state.put("scores", scores(cycle));
        if (cycle.readings().length == 0) {
            return;
        }
        Stage stage = stages.get(shown);
        int from = stages.subList(0, shown).stream().mapToInt(Stage::readings).sum();
        float[] levels =
                stage.routed() ? cycle.readings() : Arrays.copyOfRange(cycle.readings(), from, from + stage.readings());
        BenchSpec bench = cycle.model().bench();
        if (levels.length > MAX_BARS && bench.frameWidth() > 0 && !stage.routed()) {
            state.put("speckle", speckle(bench, stage.modes(), levels));
        } else {
            state.put("levels", Rows.pick(levels, Spread.over(levels.length, MAX_BARS)));
        }
    }

    /** One of the pixels that were read in each cell of a square, as a percentage of full scale. */
    private static int[] speckle(BenchSpec bench, int[] modes, float[] levels) {
        int[] cells = new int[SPECKLE_SIDE * SPECKLE_SIDE];
        int height = bench.modes() / bench.frameWidth();
        for (int i = 0; i < modes.length; i++) {
            cells[
                            modes[i] / bench.frameWidth() * SPECKLE_SIDE / height * SPECKLE_SIDE
                                    + modes[i] % bench.frameWidth() * SPECKLE_SIDE / bench.frameWidth()] =
                    Math.round(100 * levels[i]);
        }
        return cells;
    }

    private static List<List<Object>> scores(DeviceSnapshot.FinishedCycle cycle) {
        return Arrays.stream(Rows.highest(cycle.scores(), MAX_SCORES))
                .filter(index -> Float.isFinite(cycle.scores()[index]) && cycle.scores()[index] > SparseLayer.LOWEST)
                .mapToObj(index -> List.<Object>of(
                        cycle.model().network().decision().names().get(index), cycle.scores()[index]))
                .toList();
    }
}
