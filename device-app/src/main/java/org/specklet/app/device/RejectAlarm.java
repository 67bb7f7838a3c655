package org.specklet.app.device;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Reason;

/** Raises an alarm while most recent results have no label, and names the likely cause. Allocates nothing. */
final class RejectAlarm {
    /** A healing withholds many fast results in a row, so its rejects are judged over minutes, from samples. */
    private static final long SAMPLE_PERIOD_NANOS = 10_000_000_000L;

    private static final String TOO_MUCH_HEALING = "The device spends most of its time healing, and gives no labels"
            + " meanwhile. Steady the bench, and shield it from draughts.";
    private static final Map<Reason, String> ALARMS = Arrays.stream(Reason.values())
            .collect(Collectors.toMap(
                    reason -> reason,
                    reason -> "Most inputs get no label, for the reason \"" + reason.wireName() + "\". "
                            + likelyCause(reason)));

    private final Window results = new Window();
    private final Window samples = new Window();
    private long sampleDueNanos;

    /** The reasons of the last results. It is raised above one half without a label, until that falls below a quarter. */
    private static final class Window {
        private static final int SIZE = 64;
        private static final int MIN_COUNT = 16;

        private final @Nullable Reason[] reasons = new Reason[SIZE];
        private int next;
        private int size;
        private int rejects;
        private @Nullable Reason cause;

        void add(@Nullable Reason reason) {
            rejects += (reason == null ? 0 : 1) - (reasons[next] == null ? 0 : 1);
            reasons[next] = reason;
            next = (next + 1) % SIZE;
            size = Math.min(size + 1, SIZE);
            if (4 * rejects < size) {
                cause = null;
            } else if (reason != null && size >= MIN_COUNT && 2 * rejects > size && outweighsCause(reason)) {
                cause = reason;
            }
        }

        /** A first cause must be common. A later one must be clearly commoner, so that the alarm does not flicker. */
        private boolean outweighsCause(Reason reason) {
            return cause == null ? 4 * count(reason) >= rejects : count(reason) > 2 * count(cause);
        }

        private int count(Reason wanted) {
            int count = 0;
            for (Reason reason : reasons) {
                count += reason == wanted ? 1 : 0;
            }
            return count;
        }
    }

    RejectAlarm(long nowNanos) {
        sampleDueNanos = nowNanos;
    }

    /** {@code reason} is null for a label. {@code healing} says that it was withheld for drift that is being healed. */
    void add(@Nullable Reason reason, boolean healing, long nowNanos) {
        if (!healing) {
            results.add(reason);
        }
        if (nowNanos - sampleDueNanos >= 0) {
            sampleDueNanos = nowNanos + SAMPLE_PERIOD_NANOS;
            samples.add(healing ? Reason.DRIFT : null);
        }
    }

    @Nullable
    String alarm() {
        if (results.cause != null) {
            return ALARMS.get(results.cause);
        }
        return samples.cause == null ? null : TOO_MUCH_HEALING;
    }

    private static String likelyCause(Reason reason) {
        return switch (reason) {
            case UNKNOWN_INPUT, AMBIGUOUS, NOISE_MARGIN, MODEL_MISFIT ->
                "If they are of the kinds that were trained, the bench has likely become slower to settle, or noisier."
                        + " Run `specklet check`, and raise modulator.settle_us if it says so.";
            case DRIFT ->
                "The light changes from one exposure to the next, most likely because it has not settled when it is"
                        + " read. Run `specklet check`, and raise modulator.settle_us if it says so.";
            case OBJECT_MOVED -> "The objects are too fast or too close together, or the sensor is misplaced.";
            case SATURATED -> "They are too bright for the detectors. Lower the laser's power or the gain.";
            case NO_LIGHT -> "They block the whole beam, or the laser fails now and then.";
            case COMPARATOR_REFERENCE, DETECTOR_FAULT, MODULATOR_FAULT, LASER_TRIPPED ->
                "A wire may be loose. Run `specklet check`.";
        };
    }
}
