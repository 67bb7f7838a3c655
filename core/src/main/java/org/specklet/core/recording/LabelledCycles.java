package org.specklet.core.recording;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.math.Rows;
import org.specklet.core.model.Probes;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Sample;

/** The trusted cycles of one speckle, in memory, with readings in the order and the light of its first setup. */
public record LabelledCycles(Path file, Setup setup, List<Cycle> cycles) {
    private static final float SAME_SPECKLE = 0.95f;

    /** Refuses stretches that differ in their masks or their speckle. */
    public static LabelledCycles of(List<Stretch> stretches) {
        Stretch first = stretches.get(0);
        ExposurePlan plan = first.setup().plan();
        List<Cycle> cycles = new ArrayList<>();
        for (Stretch stretch : stretches) {
            requireSameSpeckle(first, stretch);
            ReadingMap map =
                    ReadingMap.of(stretch.setup().plan(), plan, stretch.file().toString());
            Probes then = first.setup().probes();
            Probes now = stretch.setup().probes();
            float toFirstLight = then == null || now == null ? 1 : now.lightLevel(then.readings());
            for (Cycle cycle : stretch.cycles()) {
                float[] readings = map.pick(cycle.readings());
                Rows.scale(readings, cycle.inverseLightLevel() * toFirstLight, readings);
                cycles.add(cycle.withReadings(readings));
            }
        }
        return new LabelledCycles(first.file(), first.setup(), cycles);
    }

    /** Loads the cycles that have a label. */
    public static LabelledCycles load(Path file) {
        return of(Stretch.labelled(List.of(file)));
    }

    private static void requireSameSpeckle(Stretch first, Stretch later) {
        Probes then = first.setup().probes();
        Probes now = later.setup().probes();
        boolean oneFile = first.file().equals(later.file());
        boolean same = (then == null || now == null)
                ? oneFile || (then == null && now == null)
                : then.readings().length == now.readings().length
                        && then.fieldCorrelation(now.readings()) >= SAME_SPECKLE;
        if (!same || !first.setup().bench().misfits(later.setup().bench()).isEmpty()) {
            throw new InputException(later.file()
                    + (oneFile
                            ? ": the speckle drifted while it was recorded"
                            : ": its bench or its speckle differs from that of " + first.file())
                    + ", so the readings do not belong together. Only the pictures of objects outlast a speckle.");
        }
    }

    public List<String> labels() {
        return cycles.stream().map(cycle -> requireNonNull(cycle.label())).toList();
    }

    /** What each cycle read of a plan, which is less than all where a classifier was sure sooner. Refuses one that wants what was not recorded. */
    public List<float[]> readings(ExposurePlan plan) {
        ReadingMap map = ReadingMap.of(setup.plan(), plan, file.toString());
        return cycles.stream().map(cycle -> map.pick(cycle.readings())).toList();
    }

    /** The same, for a job that needs every reading. Leaving short cycles out would leave only the doubtful inputs. */
    public List<float[]> wholeReadings(ExposurePlan plan) {
        List<float[]> readings = readings(plan);
        int fewest = readings.stream().mapToInt(cycle -> cycle.length).min().orElse(plan.readings());
        if (fewest < plan.readings()) {
            throw new InputException(
                    file + ": the device stopped when it was sure, so some cycles hold only " + plan.exposuresIn(fewest)
                            + " of the " + plan.stages().size()
                            + " exposures. Ask for no more --exposures than that, or record again with `specklet record`, or with --set classifier.stop_when_sure=false.");
        }
        return readings;
    }

    /** Null unless every cycle's pattern is known. */
    public @Nullable Dataset dataset() {
        return cycles.isEmpty() || cycles.stream().anyMatch(cycle -> cycle.pattern() == null)
                ? null
                : new Dataset(cycles.stream()
                        .map(cycle -> new Sample(requireNonNull(cycle.pattern()), cycle.label(), cycle.group()))
                        .toList());
    }
}
