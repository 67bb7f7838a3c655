package org.specklet.app.rig;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.BenchKeys;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.state.StateDirectory;
import org.specklet.core.bench.Bench;
import org.specklet.core.bench.BenchParts;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.Detector;
import org.specklet.core.bench.Laser;
import org.specklet.core.bench.Modulator;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.InputPin;
import org.specklet.core.bus.Ticker;
import org.specklet.gpio.LaserLine;
import org.specklet.gpio.pi.PiBoard;
import org.specklet.simulator.Simulation;
import org.tinylog.Logger;

/**
 * An open bench, with its state directory. This is the one place that chooses between real and simulated buses; the
 * same drivers run on both.
 */
public final class Rig implements AutoCloseable {
    private final Config config;
    private final Deque<Runnable> releases;
    private final StateDirectory state;
    private final @Nullable Simulation simulation;
    private final Board board;
    private final LaserGuard guard;
    private final @Nullable InputPin objectSensor;
    private final BenchParts parts;
    private final Bench bench;

    /** Checks the bench's config and describes it, without touching the hardware or the state. */
    public static BenchSpec spec(Config config) {
        return new Wiring(config).spec();
    }

    /** Holds the state and opens the board, with the laser off. */
    public static Rig open(Config config, MediumReader media) {
        Deque<Runnable> releases = new ArrayDeque<>();
        try {
            return new Rig(config, media, releases);
        } catch (RuntimeException | Error e) {
            release(releases);
            throw e;
        }
    }

    private Rig(Config config, MediumReader media, Deque<Runnable> releases) {
        Wiring wiring = new Wiring(config);
        config.get(BenchKeys.LASER_PIN);
        LaserWiring.interlockPins(config);

        this.config = config;
        this.releases = releases;
        this.state = StateDirectory.hold(config);
        releases.push(state::close);
        simulation = config.simulated() ? SimulatedWorld.build(config, wiring, state, media) : null;
        Hardware hardware =
                simulation != null ? new SimulatedHardware(simulation.board()) : new PiHardware(PiBoard.open());
        board = hardware.board();
        releases.push(board::close);

        LaserLine laser = LaserWiring.open(config, board);
        guard = new LaserGuard(laser);
        releases.push(guard::close);
        objectSensor = openObjectSensor(config, board);
        parts = wiring.open(hardware, laser, releases::push);
        releases.push(laser::close);
        bench = new Bench(wiring.spec(), parts, wiring.settings());
    }

    private static @Nullable InputPin openObjectSensor(Config config, Board board) {
        Integer pin = config.find(DeviceKeys.TRIGGER_PIN);
        if (pin == null) {
            return null;
        }
        return config.get(DeviceKeys.ACTIVE_HIGH)
                ? board.inputPin(pin, Board.Pull.DOWN, Board.Edge.RISING)
                : board.inputPin(pin, Board.Pull.UP, Board.Edge.FALLING);
    }

    public Bench bench() {
        return bench;
    }

    /** Its edges are the arrivals of objects. Null if the bench has no sensor. */
    public @Nullable InputPin objectSensor() {
        return objectSensor;
    }

    /** Runs {@code action} on another thread, over and over, while the bench's thread hangs and has lost the laser. */
    public void whenUnattended(Runnable action) {
        guard.whenLapsed(action);
    }

    /** For the pins that the bench does not own, such as gates. */
    public Board board() {
        return board;
    }

    public Laser laser() {
        return parts.laser();
    }

    /** The bare driver. After using it, call {@link Bench#start}. */
    public Modulator modulator() {
        return parts.modulator();
    }

    /** The bare driver, whose readings still hold the dark level. */
    public Detector detector() {
        return parts.detector();
    }

    public boolean hasSelector() {
        return parts.selector() != null;
    }

    public Ticker ticker() {
        return board.ticker();
    }

    public StateDirectory state() {
        return state;
    }

    /** Null on a real bench. */
    public @Nullable SimulatedBelt simulatedBelt() {
        return simulation == null ? null : new SimulatedBelt(config, simulation);
    }

    /** Null on a real bench. */
    public @Nullable Simulation simulation() {
        return simulation;
    }

    /** Turns the laser off, then releases the devices and the state. */
    @Override
    public synchronized void close() {
        release(releases);
    }

    private static void release(Deque<Runnable> releases) {
        while (!releases.isEmpty()) {
            try {
                releases.pop().run();
            } catch (RuntimeException e) {
                Logger.warn("A part of the bench did not close: {}", e.getMessage());
            }
        }
    }
}
