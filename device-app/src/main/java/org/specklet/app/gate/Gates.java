package org.specklet.app.gate;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.device.Firings;
import org.specklet.app.device.Outputs;
import org.specklet.core.Reason;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.InputPin;
import org.specklet.core.bus.OutputPin;
import org.specklet.core.bus.Ticker;
import org.specklet.core.bus.Wakeup;
import org.specklet.core.model.Bits;
import org.specklet.core.model.Classification;
import org.specklet.core.model.Decision;
import org.specklet.core.model.Model;
import org.tinylog.Logger;

/**
 * The gates and the ready pin of a device. The bench thread hands in results; a thread of the board moves the pins on
 * time, even while the bench is busy with the next object or hangs. Nothing here allocates after {@link #follow}.
 */
public final class Gates implements Outputs, AutoCloseable {
    private final Ticker ticker;
    private final Arrivals arrivals;
    private final Gate[] gates;
    private final int[][] indices;
    private final @Nullable OutputPin readyPin;
    private final @Nullable Wakeup wakeup;

    private boolean ready;
    private boolean warnedOfLateness;
    private @Nullable BusException failure;

    /** {@code sensor} counts the arrivals of objects, if the bench has one. */
    public Gates(Config config, Board board, @Nullable InputPin sensor) {
        Integer readyNumber = config.find(DeviceKeys.READY_PIN);
        // A timer starts the cycles of a bench that has one, so its sensor's edges are not arrivals.
        arrivals = new Arrivals(config.has(DeviceKeys.PERIOD_MS) ? null : sensor);
        ticker = board.ticker();
        gates = GateRule.all(config).stream()
                .map(rule -> new Gate(rule, board.outputPin(rule.pin(), false), arrivals))
                .toArray(Gate[]::new);
        indices = new int[gates.length][0];
        readyPin = readyNumber == null ? null : board.outputPin(readyNumber, false);
        wakeup = gates.length == 0 ? null : board.wakeup("gates", this::update);
    }

    /** Refuses a model that lacks a class or a bit which a gate names. */
    public static void requireLabels(Config config, Model model) {
        GateRule.all(config).forEach(rule -> rule.indicesIn(model.network().decision()));
    }

    @Override
    public void requireFits(Model model) {
        Arrays.stream(gates)
                .forEach(gate -> gate.rule().indicesIn(model.network().decision()));
    }

    @Override
    public void follow(Model model) {
        follow(model.network().decision());
    }

    void follow(Decision decision) {
        Arrays.setAll(indices, gate -> gates[gate].rule().indicesIn(decision));
    }

    @Override
    public void show(@Nullable Classification result, long cycleStartNanos, Firings fired) {
        if (gates.length == 0) {
            return;
        }
        long arrivedNanos = arrivals.before(cycleStartNanos);
        for (int gate = 0; gate < gates.length; gate++) {
            if (!holds(gates[gate].rule(), result)) {
                send(gates[gate], arrivedNanos, isHigh(gate, result), fired);
            }
        }
        update();
    }

    /** Inside a comparator's noise margin a bit keeps its level, but a pass gate never opens on a doubt. */
    private static boolean holds(GateRule rule, @Nullable Classification result) {
        if (rule.passOnly() || isLabelled(result)) {
            return false;
        }
        return rule.noLabel() == DeviceKeys.NoLabel.HOLD || (result != null && result.reason() == Reason.NOISE_MARGIN);
    }

    private static boolean isLabelled(@Nullable Classification result) {
        return result != null && result.reason() == null;
    }

    private boolean isHigh(int gate, @Nullable Classification result) {
        if (result == null || !isLabelled(result)) {
            return gates[gate].rule().noLabel() == DeviceKeys.NoLabel.HIGH;
        }
        for (int index : indices[gate]) {
            if (result.decision() instanceof Bits bits
                    ? bits.isSet(result.outcome(), index)
                    : result.outcome() == index) {
                return true;
            }
        }
        return false;
    }

    private synchronized void send(Gate gate, long arrivedNanos, boolean high, Firings fired) {
        long now = ticker.nanos();
        long firesNanos = gate.send(arrivedNanos, high, now);
        GateRule rule = gate.rule();
        if (rule.delayNanos() > 0 && now - arrivedNanos > rule.delayNanos() && !warnedOfLateness) {
            warnedOfLateness = true;
            Logger.warn(
                    "A result came after its object had reached the gate on GPIO {}. Move the gate further from the"
                            + " beam and raise output.delay_ms, or use fewer exposures.",
                    rule.pin());
        }
        if (firesNanos != Gate.NEVER) {
            fired.add(rule.pin(), ticker.epochMillis() + TimeUnit.NANOSECONDS.toMillis(firesNanos - now));
        } else if (high) {
            fired.addTooLate(rule.pin());
        }
    }

    private void update() {
        long next = moveGates();
        if (wakeup != null && next != Gate.NEVER) {
            wakeup.at(next);
        }
    }

    private synchronized long moveGates() {
        long now = ticker.nanos();
        long next = Gate.NEVER;
        for (Gate gate : gates) {
            try {
                next = Math.min(next, gate.update(now));
            } catch (BusException e) {
                failure = e;
            }
        }
        return next;
    }

    /** Throws if a gate's pin has failed, since objects are then no longer sorted. */
    @Override
    public synchronized void tick(boolean canLabel) {
        if (failure != null) {
            throw failure;
        }
        setReady(canLabel);
    }

    private void setReady(boolean level) {
        if (readyPin != null && level != ready) {
            readyPin.set(level);
            ready = level;
        }
    }

    /** Objects that are still on their way do not fire their gates. */
    @Override
    public synchronized void release() {
        Arrays.stream(gates).forEach(Gate::forgetObjects);
        moveGates();
        try {
            setReady(false);
        } catch (BusException e) {
            failure = e;
        }
    }

    @Override
    public void close() {
        release();
        if (wakeup != null) {
            wakeup.close();
        }
    }
}
