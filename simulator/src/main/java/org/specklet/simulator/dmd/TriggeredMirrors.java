package org.specklet.simulator.dmd;

import java.util.List;
import org.specklet.simulator.Fault;
import org.specklet.simulator.SimulatedPin;
import org.specklet.simulator.Simulation;

/**
 * The sequencer that every triggered DMD has. An edge shows the next frame after a delay, for its exposure, with the
 * trigger output high. The mirrors are dark in between, and an edge that comes too soon is lost.
 */
public final class TriggeredMirrors {
    private static final long DELAY_NANOS = 105_000;

    private final Simulation simulation;
    private final MirrorOptics optics;
    private final SimulatedPin triggerOut;
    private final Runnable dark;
    private List<Frame> frames = List.of();
    private int next;
    private int run;
    private boolean busy;
    private boolean losesNextEdge = true;

    /** One entry of the loop. */
    public record Frame(Runnable show, long exposureNanos) {}

    public TriggeredMirrors(Simulation simulation, MirrorOptics optics, int triggerPin, int triggerOutPin) {
        this.simulation = simulation;
        this.optics = optics;
        triggerOut = simulation.board().pin(triggerOutPin);
        triggerOut.drive(false);
        dark = optics.prepare(Mirrors.ALL_OFF);
        simulation.board().pin(triggerPin).onChange(high -> {
            if (high) {
                edge();
            }
        });
    }

    public Frame frame(Mirrors mirrors, int exposureMicros) {
        return new Frame(optics.prepare(mirrors), exposureMicros * 1000L);
    }

    /** Loops through these frames, from {@code first}. With none, it stands still. */
    public void play(List<Frame> loop, int first) {
        frames = loop;
        next = first;
        run++;
        end();
    }

    private void edge() {
        if (frames.isEmpty() || busy || simulation.faults().active(Fault.TRIGGER_LOST)) {
            return;
        }
        if (losesNextEdge) {
            losesNextEdge = false;
            return;
        }
        if (simulation.faults().active(Fault.SEQUENCE_SLIP)) {
            next = (next + 1) % frames.size();
            triggerOut.drive(true);
            triggerOut.drive(false);
        }
        Frame frame = frames.get(next);
        next = (next + 1) % frames.size();
        busy = true;
        long start = simulation.ticker().nanos() + DELAY_NANOS;
        at(start, () -> {
            frame.show().run();
            triggerOut.drive(true);
        });
        at(start + frame.exposureNanos(), this::end);
    }

    private void at(long nanos, Runnable action) {
        int scheduledIn = run;
        simulation.ticker().schedule(nanos, () -> {
            if (run == scheduledIn) {
                action.run();
            }
        });
    }

    private void end() {
        dark.run();
        triggerOut.drive(false);
        busy = false;
    }
}
