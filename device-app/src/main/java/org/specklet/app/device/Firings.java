package org.specklet.app.device;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.specklet.core.recording.GateFiring;

/** The gates that one result raises. It is reused, so that the bench thread allocates nothing once it has grown. */
public final class Firings {
    private static final long TOO_LATE = Long.MIN_VALUE;

    private int[] pins = new int[0];
    private long[] epochMillis = new long[0];
    private int count;

    void clear() {
        count = 0;
    }

    public void add(int pin, long atEpochMillis) {
        if (count == pins.length) {
            pins = Arrays.copyOf(pins, count + 1);
            epochMillis = Arrays.copyOf(epochMillis, count + 1);
        }
        pins[count] = pin;
        epochMillis[count++] = atEpochMillis;
    }

    /** The result should have raised the pin, and came after its object had gone by. */
    public void addTooLate(int pin) {
        add(pin, TOO_LATE);
    }

    public List<GateFiring> toList() {
        return IntStream.range(0, count)
                .mapToObj(gate -> new GateFiring(
                        pins[gate], epochMillis[gate] == TOO_LATE ? null : Instant.ofEpochMilli(epochMillis[gate])))
                .toList();
    }
}
