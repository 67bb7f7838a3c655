package org.specklet.core.recording;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.specklet.core.InputException;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Stage;
import org.specklet.core.pattern.Pattern;

/** Finds the readings that one plan wants among those that another recorded. */
public final class ReadingMap {
    private final int[] positions;

    private record Place(Pattern mask, int mode) {}

    private record Routing(Pattern mask, IntBuffer modes, ByteBuffer mirrors) {}

    private ReadingMap(int[] positions) {
        this.positions = positions;
    }

    /** Refuses a plan that wants a reading which was not recorded. {@code source} names the recording. */
    public static ReadingMap of(ExposurePlan recorded, ExposurePlan wanted, String source) {
        List<Object> have = places(recorded);
        List<Object> want = places(wanted);
        Map<Object, Integer> positionOf = new HashMap<>();
        IntStream.range(0, have.size()).forEach(position -> positionOf.putIfAbsent(have.get(position), position));
        if (!recorded.references().equals(wanted.references())
                || !positionOf.keySet().containsAll(want)) {
            throw new InputException(source + ": was recorded with other masks or detectors than are needed here."
                    + " Record again with --model, or train from this recording.");
        }
        // A plan may repeat a mask; each repeat keeps its own reading where the plans line up.
        return new ReadingMap(IntStream.range(0, want.size())
                .map(i -> i < have.size() && have.get(i).equals(want.get(i))
                        ? i
                        : requireNonNull(positionOf.get(want.get(i))))
                .toArray());
    }

    private static List<Object> places(ExposurePlan plan) {
        List<Object> places = new ArrayList<>();
        for (Stage stage : plan.stages()) {
            if (stage.routed()) {
                places.add(new Routing(stage.mask(), IntBuffer.wrap(stage.modes()), ByteBuffer.wrap(stage.mirrors())));
            } else {
                Arrays.stream(stage.modes()).forEach(mode -> places.add(new Place(stage.mask(), mode)));
            }
        }
        return places;
    }

    /** Says how many of the wanted readings it filled: all, or those before the first that a short cycle lacks. */
    public int pick(float[] recorded, float[] wanted) {
        int count = 0;
        for (; count < positions.length && positions[count] < recorded.length; count++) {
            wanted[count] = recorded[positions[count]];
        }
        return count;
    }

    /** The wanted readings, as far as the cycle has them. */
    float[] pick(float[] recorded) {
        float[] wanted = new float[positions.length];
        return Arrays.copyOf(wanted, pick(recorded, wanted));
    }
}
