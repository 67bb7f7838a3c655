package org.specklet.app.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.specklet.app.config.BenchKeys;
import org.specklet.app.config.Config;
import org.specklet.app.config.Key;
import org.specklet.app.state.StateDirectory;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.medium.Medium;
import org.specklet.simulator.Faults;
import org.specklet.simulator.ObjectSettings;
import org.specklet.simulator.OpticsSettings;
import org.specklet.simulator.SimulatedBoard;
import org.specklet.simulator.SimulatedOptics;
import org.specklet.simulator.SimulatedTicker;
import org.specklet.simulator.Simulation;
import org.tinylog.Logger;

/** Builds the simulation that a {@code [simulator]} table describes. */
final class SimulatedWorld {
    private static final double FOREVER_SECONDS = 1e9;

    private SimulatedWorld() {}

    static Simulation build(Config config, Wiring wiring, StateDirectory state, MediumReader media) {
        BenchSpec spec = wiring.spec();
        SimulatedTicker ticker = new SimulatedTicker(config.get(SimulatorKeys.REALTIME));
        Faults faults = new Faults(ticker);
        for (Config fault : config.each(SimulatorKeys.FAULT)) {
            faults.schedule(
                    fault.get(SimulatorKeys.FAULT_KIND),
                    fault.get(SimulatorKeys.FAULT_START_S),
                    Objects.requireNonNullElse(fault.find(SimulatorKeys.FAULT_LENGTH_S), FOREVER_SECONDS));
        }
        long seed = config.get(SimulatorKeys.SEED);
        OpticsSettings settings = settings(config, spec);
        Medium medium = config.has(SimulatorKeys.MEDIUM) ? measured(config, spec, media) : wiring.drawMedium();
        int modes = config.has(SimulatorKeys.MEDIUM) ? spec.modes() : medium.modes();
        long noiseSeed = new SplittableRandom(seed).nextLong() + countUse(state);
        SimulatedOptics optics = new SimulatedOptics(medium, modes, settings, seed, noiseSeed, ticker, faults);
        if (spec.objectInBeam()) {
            optics.expectObjects();
        }
        Simulation simulation = new Simulation(new SimulatedBoard(ticker, faults), optics, faults);
        simulation.decorrelate(config.get(SimulatorKeys.DECORRELATION));
        simulation.setDriftMinutes(config.get(SimulatorKeys.DRIFT_MINUTES));
        simulation.attachLaser(config.get(BenchKeys.LASER_PIN));
        LaserWiring.interlockPins(config).forEach(simulation::attachInterlock);
        wiring.attach(simulation);
        return simulation;
    }

    private static Medium measured(Config config, BenchSpec spec, MediumReader media) {
        Medium medium = media.read(config.get(SimulatorKeys.MEDIUM).toString());
        if (medium.inputs() != spec.inputs() || medium.modes() < spec.modes()) {
            throw config.error(
                    SimulatorKeys.MEDIUM,
                    "has " + medium.inputs() + " inputs and " + medium.modes() + " modes, but the bench has "
                            + spec.inputs() + " inputs and " + spec.modes()
                            + " detectors. Match modulator.inputs to it, and use no more detectors than modes.");
        }
        return medium;
    }

    private static OpticsSettings settings(Config config, BenchSpec spec) {
        requireBelow(config, SimulatorKeys.DEAD_INPUTS, spec.inputs());
        requireBelow(config, SimulatorKeys.DEAD_CHANNELS, spec.modes());
        requireBelow(config, SimulatorKeys.DUPLICATE_CHANNELS, spec.modes());
        return new OpticsSettings(
                config.get(SimulatorKeys.MEAN_LEVEL),
                config.get(SimulatorKeys.NOISE),
                config.get(SimulatorKeys.DARK_LEVEL),
                config.get(SimulatorKeys.AMBIENT_LEVEL),
                config.get(SimulatorKeys.FLICKER),
                config.get(SimulatorKeys.POWER_WANDER),
                Math.round(config.get(SimulatorKeys.RESPONSE_US) * 1e3),
                config.get(SimulatorKeys.DEAD_INPUTS),
                new ObjectSettings(
                        config.get(SimulatorKeys.OBJECT_ABSORPTION),
                        config.get(SimulatorKeys.OBJECT_PHASE_RAD),
                        config.get(SimulatorKeys.JITTER_CELLS),
                        config.get(SimulatorKeys.OBJECT_CELLS_PER_S)));
    }

    private static void requireBelow(Config config, Key<List<Integer>> key, int count) {
        if (config.get(key).stream().anyMatch(index -> index >= count)) {
            throw config.error(key, "must hold numbers from 0 to " + (count - 1) + ".");
        }
    }

    /** Each command gets noise of its own, and the same commands on a fresh state get the same noise again. */
    private static long countUse(StateDirectory state) {
        Path file = state.resolve("noise-seed");
        long uses;
        try {
            uses = Long.parseLong(Files.readString(file).strip());
        } catch (IOException | NumberFormatException e) {
            uses = 0;
        }
        try {
            Files.writeString(file, (uses + 1) + "\n");
        } catch (IOException e) {
            Logger.warn("{}: cannot be written, so the next command repeats this one's noise", file);
        }
        return uses;
    }
}
