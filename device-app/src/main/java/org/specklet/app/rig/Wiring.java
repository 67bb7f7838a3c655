package org.specklet.app.rig;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.BenchKeys;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.config.ImagingKeys;
import org.specklet.camera.Camera;
import org.specklet.core.bench.BenchParts;
import org.specklet.core.bench.BenchSettings;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.Detector;
import org.specklet.core.bench.Laser;
import org.specklet.core.bench.Modulator;
import org.specklet.core.bench.Selector;
import org.specklet.core.bus.Board;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.Medium;
import org.specklet.core.pattern.Levels;
import org.specklet.modulator.dmd.DmdModulator;
import org.specklet.modulator.dmd.DmdSelector;
import org.specklet.modulator.dmd.PatternFrames;
import org.specklet.modulator.dmd.SelectorFrames;
import org.specklet.simulator.Simulation;
import org.specklet.simulator.Speckle;
import org.specklet.simulator.dmd.BeamShaper;
import org.specklet.simulator.dmd.Funnel;
import org.specklet.simulator.dmd.MirrorOptics;

/** Which parts a config names, all checked, and how they go together. It touches no hardware until {@link #open}. */
final class Wiring {
    private final Config config;
    private final @Nullable DmdWiring dmd;
    private final @Nullable LineWiring lines;
    private final @Nullable CameraWiring camera;
    private final @Nullable DmdWiring selector;
    private final @Nullable PhotodiodeWiring photodiodes;

    Wiring(Config config) {
        this.config = config;
        dmd = DmdWiring.modulator(config);
        lines = dmd == null ? new LineWiring(config) : null;
        camera = config.has(ImagingKeys.CAMERA) ? new CameraWiring(config) : null;
        selector = DmdWiring.selector(config);
        photodiodes = camera == null || selector != null ? new PhotodiodeWiring(config) : null;
        PinClaims.check(config);
    }

    BenchSpec spec() {
        DetectorSpec detector =
                camera != null ? camera.spec() : requireNonNull(photodiodes).spec();
        return new BenchSpec(
                config.get(BenchKeys.INPUTS),
                config.get(BenchKeys.LEVELS),
                config.has(DeviceKeys.OBJECT),
                detector.modes(),
                detector.frameWidth(),
                detector.settings());
    }

    BenchSettings settings() {
        PhotodiodeWiring detector = camera == null ? photodiodes : null;
        return new BenchSettings(
                Math.round(config.get(BenchKeys.SETTLE_US) * 1e3),
                Math.round(config.get(BenchKeys.LASER_SETTLE_MS) * 1e6),
                detector != null ? detector.gains() : new float[0],
                detector != null ? detector.fullScaleVolts() : new float[0]);
    }

    Medium drawMedium() {
        return camera != null
                ? camera.drawMedium()
                : Speckle.gaussian(
                        config.get(SimulatorKeys.SEED),
                        spec().inputs(),
                        spec().modes(),
                        config.get(SimulatorKeys.GRAINS),
                        config.get(SimulatorKeys.BEAM_WAIST));
    }

    /** Puts the chip models on a simulated board. */
    void attach(Simulation simulation) {
        if (lines != null) {
            lines.attach(simulation);
        }
        if (photodiodes != null && selector == null) {
            photodiodes.attach(simulation, simulation.optics()::sample);
        }
    }

    BenchParts open(Board board, @Nullable Simulation simulation, Laser laser, Consumer<Runnable> onClose) {
        Detector detector;
        if (camera != null) {
            Camera opened = camera.open(simulation);
            onClose.accept(opened::close);
            detector = opened;
        } else {
            detector = requireNonNull(photodiodes).openDetector(board);
        }
        return new BenchParts(
                openModulator(board, simulation, detector, onClose),
                detector,
                photodiodes != null ? photodiodes.openComparators(board) : null,
                selector != null ? openSelector(selector, board, simulation, onClose) : null,
                laser,
                board.ticker());
    }

    private Modulator openModulator(
            Board board, @Nullable Simulation simulation, Detector detector, Consumer<Runnable> onClose) {
        if (dmd == null) {
            return requireNonNull(lines).open(board);
        }
        Levels levels = config.get(BenchKeys.LEVELS);
        MirrorOptics optics = simulation == null
                ? null
                : new BeamShaper(dmd.litCells(), levels.hasPhase(), simulation.optics()::show);
        return new DmdModulator(
                dmd.open(board, simulation, optics, settled(board, meanLight(detector)), onClose),
                new PatternFrames(dmd.grid(), levels));
    }

    private Selector openSelector(
            DmdWiring mirrors, Board board, @Nullable Simulation simulation, Consumer<Runnable> onClose) {
        PhotodiodeWiring photodiode = requireNonNull(photodiodes);
        float fullScale = config.get(ImagingKeys.SELECTOR_FULL_SCALE).floatValue();
        Funnel funnel = null;
        if (simulation != null) {
            Funnel routed = new Funnel(
                    mirrors.litCells(), mode -> requireNonNull(camera).simulatedLight(simulation, mode));
            photodiode.attach(simulation, channel -> simulation.optics().detect(routed.light() / fullScale));
            funnel = routed;
        }
        DoubleSupplier light = meanLight(photodiode.openDetector(board));
        return new DmdSelector(
                mirrors.open(board, simulation, funnel, settled(board, light), onClose),
                new SelectorFrames(mirrors.grid()),
                light,
                fullScale);
    }

    private DoubleSupplier settled(Board board, DoubleSupplier light) {
        long settleNanos = settings().settleNanos();
        return () -> {
            board.ticker().sleepNanos(settleNanos);
            return light.getAsDouble();
        };
    }

    private static DoubleSupplier meanLight(Detector detector) {
        float[] readings = new float[detector.modes()];
        return () -> {
            detector.read(readings);
            return Rows.mean(readings);
        };
    }
}
