package org.specklet.app.rig;

import java.nio.file.Path;
import java.util.List;
import org.specklet.app.config.Key;
import org.specklet.app.config.Section;
import org.specklet.app.config.ValueType;
import org.specklet.simulator.Fault;

/** The simulated world behind the buses. */
public final class SimulatorKeys {
    private static final ValueType<Double> SHARE = ValueType.decimal(0, 1);
    private static final ValueType<Double> MICROSECONDS = ValueType.decimal(0, 10_000_000);
    private static final ValueType<List<Integer>> INDICES = ValueType.listOf(ValueType.integer(0, Integer.MAX_VALUE));

    public static final Section SIMULATOR =
            Section.single("simulator", "With this table, chip models and simulated optics stand behind the buses.");
    public static final Key<Long> SEED = SIMULATOR.key("seed", ValueType.SEED, 1L, "Fixes the medium.");
    public static final Key<Path> MEDIUM =
            SIMULATOR.key("medium", ValueType.PATH, "A measured medium instead, in any unit. Detector i sees mode i.");
    public static final Key<Double> NOISE = SIMULATOR.key(
            "noise", SHARE, 0.01, "The relative noise of a reading. Shot noise and read noise scale with it.");
    public static final Key<Double> DECORRELATION = SIMULATOR.key(
            "decorrelation", SHARE, 0.0, "Starts with a field correlation of 1 − this to the undrifted medium.");
    public static final Key<Double> DRIFT_MINUTES = SIMULATOR.key(
            "drift_minutes",
            ValueType.decimal(0, 1e9),
            0.0,
            "The simulated minutes in which the field correlation falls to 0.9; 0 for no drift.");
    public static final Key<Boolean> REALTIME =
            SIMULATOR.key("realtime", ValueType.FLAG, false, "Paces simulated time by the wall clock.");
    public static final Key<Path> INPUTS = SIMULATOR.key(
            "inputs",
            ValueType.PATH,
            "Pictures or patterns for `run` or `record --label` with no `--inputs`. In `run`, the first 10,000 come round and round, shuffled and in real time.");
    public static final Key<Double> INPUT_PERIOD_S = SIMULATOR.key(
            "input_period_s", ValueType.decimal(0.001, 86_400), 5.0, "The time from one of those to the next.");
    public static final Key<Integer> GRAINS =
            SIMULATOR.key("grains", ValueType.integer(1, 64), 1, "The speckle grains on each photodiode.");
    public static final Key<Double> BEAM_WAIST = SIMULATOR.key(
            "beam_waist",
            ValueType.decimal(0.1, 1000),
            0.7,
            "The beam's 1/e² radius, in widths of the square of inputs.");
    public static final Key<Double> MEAN_LEVEL = SIMULATOR.key(
            "mean_level",
            ValueType.decimal(0, 10),
            0.083,
            "The mean reading with every input lit, as a share of full scale.");
    public static final Key<Double> DARK_LEVEL =
            SIMULATOR.key("dark_level", SHARE, 0.01, "The detectors' mean offset, as a share of full scale.");
    public static final Key<Double> AMBIENT_LEVEL =
            SIMULATOR.key("ambient_level", SHARE, 0.002, "Room light, as a share of full scale.");
    public static final Key<Double> FLICKER =
            SIMULATOR.key("flicker", SHARE, 0.03, "The share of the room light that pulses at 100 Hz.");
    public static final Key<Double> POWER_WANDER = SIMULATOR.key(
            "power_wander",
            ValueType.decimal(0, 0.2),
            0.003,
            "The laser power's relative spread, over about a minute.");
    public static final Key<Double> RESPONSE_US = SIMULATOR.key(
            "response_us", MICROSECONDS, 8.0, "The time constant with which the light follows a pattern.");
    public static final Key<Double> OBJECT_ABSORPTION = SIMULATOR.key(
            "object_absorption", SHARE, 1.0, "The share of the light that a black part of a picture absorbs.");
    public static final Key<Double> OBJECT_PHASE_RAD = SIMULATOR.key(
            "object_phase_rad",
            ValueType.decimal(-100, 100),
            0.0,
            "How far a black part of a picture delays the light.");
    public static final Key<Double> JITTER_CELLS = SIMULATOR.key(
            "jitter_cells", ValueType.decimal(0, 1000), 0.0, "Each object lands up to this far from the middle.");
    public static final Key<Double> OBJECT_CELLS_PER_S = SIMULATOR.key(
            "object_cells_per_s",
            ValueType.decimal(0, 1e6),
            0.0,
            "How fast an object moves along the rows, from where it landed.");
    public static final Key<List<Double>> COMPARATOR_VOLTS = SIMULATOR.key(
            "comparator_volts",
            ValueType.listOf(ValueType.decimal(0, 5.5)),
            List.of(),
            "The reference that each comparator is set to. One that is left out is at 0 V.");
    public static final Key<List<Integer>> DEAD_INPUTS =
            SIMULATOR.key("dead_inputs", INDICES, List.of(), "Inputs that pass no light.");
    public static final Key<List<Integer>> DEAD_CHANNELS =
            SIMULATOR.key("dead_channels", INDICES, List.of(), "Photodiodes that read nothing.");
    public static final Key<List<Integer>> DUPLICATE_CHANNELS = SIMULATOR.key(
            "duplicate_channels", INDICES, List.of(), "Photodiodes that see the same light as the one before them.");

    public static final Section FAULT = Section.repeated("simulator.fault", "A fault to inject.");
    public static final Key<Fault> FAULT_KIND = FAULT.key("kind", ValueType.choice(Fault.class), "What goes wrong.");
    public static final Key<Double> FAULT_START_S =
            FAULT.key("start_s", ValueType.decimal(0, 1e9), 0.0, "When it begins, in simulated seconds.");
    public static final Key<Double> FAULT_LENGTH_S =
            FAULT.key("length_s", ValueType.decimal(0, 1e9), "How long it lasts. By default it never clears.");

    static final List<Section> SECTIONS = List.of(SIMULATOR, FAULT);

    private SimulatorKeys() {}
}
