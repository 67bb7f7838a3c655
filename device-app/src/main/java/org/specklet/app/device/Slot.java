package org.specklet.app.device;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.specklet.app.input.Input;
import org.specklet.core.Reason;
import org.specklet.core.model.Classification;
import org.specklet.core.model.Model;
import org.specklet.core.recording.Cycle;
import org.specklet.core.result.Result;

/** One cycle on its way from the bench thread to the writer. Slots are reused, so that the bench allocates nothing. */
final class Slot {
    Model model;
    Input input = Input.UNSEEN;
    float[] readings;
    Classification classification;

    /** How many of the readings are filled: fewer than all once a label was sure, and none after a fault. */
    int count;

    float inverseLightLevel;

    @Nullable
    Reason withheld;

    @Nullable
    String detail;

    final Firings fired = new Firings();
    long epochMillis;
    long finishedNanos;
    long latencyNanos;

    Slot(Model model) {
        this.model = model;
        readings = new float[model.network().readings()];
        classification = new Classification(model.network().decision());
    }

    @SuppressWarnings("ReferenceEquality") // Comparing models by content would cost more than a cycle.
    void fit(Model next) {
        if (model != next) {
            model = next;
            readings = readings.length == next.network().readings()
                    ? readings
                    : new float[next.network().readings()];
            classification = new Classification(next.network().decision());
        }
    }

    /** A null reason lets the classification stand. */
    void withhold(@Nullable Reason reason, @Nullable String why) {
        withheld = reason;
        detail = why;
    }

    DeviceSnapshot.FinishedCycle toFinishedCycle(Result result) {
        float[] scores = withheld == null ? classification.scores().clone() : new float[0];
        return new DeviceSnapshot.FinishedCycle(model, input.pattern(), copyOfReadings(), scores, result);
    }

    private float[] copyOfReadings() {
        return Arrays.copyOf(readings, count);
    }

    Cycle toCycle(long seq) {
        return new Cycle(
                seq,
                epochMillis,
                input.pattern(),
                input.label(),
                input.group(),
                copyOfReadings(),
                inverseLightLevel,
                withheld,
                detail,
                fired.toList());
    }
}
