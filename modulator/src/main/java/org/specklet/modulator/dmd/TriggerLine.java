package org.specklet.modulator.dmd;

import org.specklet.core.Reason;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bus.InputPin;
import org.specklet.core.bus.OutputPin;
import org.specklet.core.bus.Ticker;

/**
 * Steps a DMD's sequence with pulses, and counts the edges of its trigger output against them. A sequence that has
 * slipped would give confident wrong answers, so each frame must be answered by exactly one edge.
 */
public final class TriggerLine {
    private static final long PULSE_NANOS = 20_000;
    private static final long POLL_NANOS = 25_000;
    private static final long PATIENCE_NANOS = 50_000_000;
    /** The mirrors are cleared after each exposure, and a trigger during that is lost. */
    private static final long REST_NANOS = 210_000;

    private final OutputPin trigger;
    private final InputPin triggerOut;
    private final Ticker ticker;
    private final long exposureNanos;
    private final String table;
    private long expectedEdges;
    private long pulsedAtNanos;
    private long readyAtNanos;
    private boolean answered;

    /** {@code table} names the DMD's config table in messages. */
    public TriggerLine(OutputPin trigger, InputPin triggerOut, Ticker ticker, int exposureMicros, String table) {
        this.trigger = trigger;
        this.triggerOut = triggerOut;
        this.ticker = ticker;
        this.exposureNanos = exposureMicros * 1_000L;
        this.table = table;
        this.readyAtNanos = ticker.nanos();
    }

    int exposureMicros() {
        return (int) (exposureNanos / 1_000);
    }

    /** Starts counting afresh, for a sequence whose position is known by other means. */
    void restart() {
        // Edges reach the count a little late.
        ticker.sleepNanos(PATIENCE_NANOS / 50);
        expectedEdges = triggerOut.edges();
        answered = false;
    }

    /** Returns once the next frame is on the mirrors. */
    void step() {
        long restNanos = readyAtNanos - ticker.nanos();
        if (restNanos > 0) {
            ticker.sleepNanos(restNanos);
        }
        requireInStep();
        // A sequence that has just started may miss its first edge.
        if (!pulse() && (answered || !pulse())) {
            throw new BenchFault(
                    Reason.MODULATOR_FAULT,
                    "The DMD did not answer a trigger. Check its power, the wire from " + table
                            + ".trigger_pin to its trigger input, and the wire from its trigger output to " + table
                            + ".trigger_out_pin. A DLPC900 also needs TRIG_IN_2 held high.");
        }
        answered = true;
        expectedEdges++;
        readyAtNanos = ticker.nanos() + exposureNanos + REST_NANOS;
    }

    private boolean pulse() {
        pulsedAtNanos = ticker.nanos();
        trigger.set(true);
        ticker.sleepNanos(PULSE_NANOS);
        trigger.set(false);
        while (triggerOut.edges() == expectedEdges) {
            if (ticker.nanos() - pulsedAtNanos > PATIENCE_NANOS) {
                return false;
            }
            ticker.sleepNanos(POLL_NANOS);
        }
        return true;
    }

    /** Whether every edge so far answered one of our pulses. */
    boolean inStep() {
        return triggerOut.edges() == expectedEdges;
    }

    void requireInStep() {
        if (!inStep()) {
            throw new BenchFault(
                    Reason.MODULATOR_FAULT,
                    "The DMD's sequence slipped: it showed a frame that was not triggered. Shorten or shield the wire from "
                            + table + ".trigger_pin, and check the DMD's power.");
        }
    }

    /** The mirrors go dark when the exposure ends, so a reading that came later is too low. */
    void requireStillLit() {
        long takenNanos = ticker.nanos() - pulsedAtNanos;
        requireInStep();
        if (takenNanos > exposureNanos) {
            throw new BenchFault(
                    Reason.MODULATOR_FAULT,
                    "A reading ended " + takenNanos / 1_000
                            + " µs after its trigger, when the DMD was dark again. Raise " + table
                            + ".exposure_us, which is " + exposureMicros() + ".");
        }
    }
}
