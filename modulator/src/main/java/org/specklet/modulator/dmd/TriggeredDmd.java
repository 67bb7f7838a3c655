package org.specklet.modulator.dmd;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.specklet.core.Reason;
import org.specklet.core.bench.BenchFault;

/**
 * Any DMD that loops through exported frames, one for each trigger. It cannot be asked where it stands, so at first and
 * after any fault the driver steps once round the loop, and finds the dark marker frames by their light.
 */
public final class TriggeredDmd implements Dmd {
    /** A marker frame reads within this share of the way from the darkest frame to the median one. */
    private static final double MARKER_SHARE = 0.05;

    private final ExportedFrames exported;
    private final TriggerLine trigger;
    private final DoubleSupplier light;
    private final int length;
    private final long[] sortedKeys;
    private final int[] positionsOfKeys;
    private int[] wanted = new int[0];
    private int nextPosition;
    /** False from the first step of a sequence until its finish, so that an abandoned one is not trusted. */
    private boolean located;

    /** {@code light} reads the total light behind the DMD. */
    public TriggeredDmd(ExportedFrames exported, TriggerLine trigger, DoubleSupplier light) {
        this.exported = exported;
        this.trigger = trigger;
        this.light = light;
        List<Long> keys = exported.keys();
        length = keys.size();
        positionsOfKeys = IntStream.range(ExportedFrames.MARKER_FRAMES, length)
                .boxed()
                .sorted(Comparator.comparing(keys::get))
                .mapToInt(Integer::intValue)
                .toArray();
        sortedKeys = Arrays.stream(positionsOfKeys).mapToLong(keys::get).toArray();
    }

    @Override
    public int capacity() {
        return length;
    }

    @Override
    public boolean showsAnyFrame() {
        return false;
    }

    @Override
    public boolean canStopEarly() {
        return false;
    }

    @Override
    public void load(MirrorFrames frames) {
        if (wanted.length < frames.count()) {
            wanted = new int[frames.count()];
        }
        for (int frame = 0; frame < frames.count(); frame++) {
            int found = Arrays.binarySearch(sortedKeys, frames.key(frame));
            if (found < 0) {
                throw new BenchFault(
                        Reason.MODULATOR_FAULT,
                        "This job needs a frame that is not among those in " + exported.folder()
                                + ". Export this model's frames with `specklet frames`, and upload them to the DMD.");
            }
            wanted[frame] = positionsOfKeys[found];
        }
    }

    @Override
    public void show(int index) {
        if (index == 0 && !(located && trigger.inStep())) {
            located = false;
            locate();
        }
        located = false;
        int shown;
        do {
            trigger.step();
            shown = nextPosition;
            nextPosition = (shown + 1) % length;
        } while (shown != wanted[index]);
    }

    private void locate() {
        trigger.restart();
        double[] lights = new double[length];
        for (int step = 0; step < length; step++) {
            trigger.step();
            lights[step] = light.getAsDouble();
            trigger.requireStillLit();
        }
        double[] sorted = Arrays.stream(lights).sorted().toArray();
        double typical = sorted[(ExportedFrames.MARKER_FRAMES + length) / 2];
        double darkBelow = sorted[0] + MARKER_SHARE * (typical - sorted[0]);
        int[] markers = IntStream.range(0, length)
                .filter(step -> IntStream.range(step, step + ExportedFrames.MARKER_FRAMES)
                        .allMatch(each -> lights[each % length] < darkBelow))
                .toArray();
        if (markers.length != 1) {
            throw new BenchFault(
                    Reason.MODULATOR_FAULT,
                    "The start of the DMD's sequence cannot be found. Check that the beam is clear, and that the DMD loops"
                            + " through exactly the " + length + " frames in " + exported.folder() + ".");
        }
        nextPosition = (length - markers[0]) % length;
    }

    @Override
    public void confirm() {
        trigger.requireStillLit();
    }

    @Override
    public void finish() {
        trigger.requireInStep();
        located = true;
    }

    @Override
    public void keep(MirrorFrames frames) {
        // It holds every frame that it can show.
    }

    @Override
    public void rest() {
        // Its controller is out of reach from here.
    }
}
