package org.specklet.app.rig;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.BenchKeys;
import org.specklet.app.config.ClassifierKeys;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.config.ImagingKeys;
import org.specklet.camera.Camera;
import org.specklet.core.bench.BenchParts;
import org.specklet.core.bench.BenchSettings;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.Detector;
import org.specklet.core.bench.Laser;
import org.specklet.core.bench.Selector;
import org.specklet.core.bus.Board;
import org.specklet.core.math.Rows;
import org.specklet.core.medium.Medium;
import org.specklet.modulator.dmd.DmdSelector;
import org.specklet.modulator.dmd.SelectorFrames;
import org.specklet.simulator.Simulation;
import org.specklet.simulator.Speckle;
import org.specklet.simulator.dmd.Funnel;

/** Which parts a config names, all checked, and how they go together. It touches no hardware until {@link #open}. */
final class Wiring {
    private final Config config;
    private final ModulatorWiring modulator;
    private final @Nullable CameraWiring camera;
    private final @Nullable DmdWiring selector;
    private final @Nullable PhotodiodeWiring photodiodes;

    Wiring(Config config) {
        this.config = config;
        modulator = ModulatorWiring.of(config);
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
        Double settleMicros = config.find(BenchKeys.SETTLE_US);
        return new BenchSettings(
                settleMicros == null ? modulator.usualSettleNanos() : Math.round(settleMicros * 1e3),
                Math.round(config.get(BenchKeys.LASER_SETTLE_MS) * 1e6),
                detector != null ? detector.gains() : new float[0],
                detector != null ? detector.fullScaleVolts() : new float[0],
                config.get(ClassifierKeys.STOP_WHEN_SURE));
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
        modulator.attach(simulation);
        if (camera != null) {
            camera.attach(simulation);
        }
        if (selector != null) {
            attachSelector(selector, simulation);
        } else if (photodiodes != null) {
            photodiodes.attach(simulation, simulation.optics()::sample);
        }
    }

    private void attachSelector(DmdWiring mirrors, Simulation simulation) {
        Funnel funnel = new Funnel(
                ModulatorWiring.litCells(mirrors.grid()),
                mode -> requireNonNull(camera).simulatedLight(simulation, mode));
        mirrors.attachMirrors(simulation, funnel);
        float fullScale = selectorFullScale();
        requireNonNull(photodiodes)
                .attach(simulation, channel -> simulation.optics().detect(funnel.light() / fullScale));
    }

    private float selectorFullScale() {
        return config.get(ImagingKeys.SELECTOR_FULL_SCALE).floatValue();
    }

    BenchParts open(Hardware hardware, Laser laser, Consumer<Runnable> onClose) {
        Board board = hardware.board();
        Detector detector = openDetector(hardware, onClose);
        return new BenchParts(
                modulator.open(hardware, laser, settled(board, meanLight(detector)), onClose),
                detector,
                photodiodes != null ? photodiodes.openComparators(board) : null,
                selector != null ? openSelector(selector, hardware, laser, onClose) : null,
                laser,
                board.ticker());
    }

    private Detector openDetector(Hardware hardware, Consumer<Runnable> onClose) {
        if (camera == null) {
            return requireNonNull(photodiodes).openDetector(hardware.board());
        }
        Camera opened = camera.open(hardware);
        onClose.accept(opened::close);
        return opened;
    }

    private Selector openSelector(DmdWiring mirrors, Hardware hardware, Laser laser, Consumer<Runnable> onClose) {
        DoubleSupplier light = meanLight(requireNonNull(photodiodes).openDetector(hardware.board()));
        return new DmdSelector(
                mirrors.openMirrors(hardware, laser, settled(hardware.board(), light), onClose),
                new SelectorFrames(mirrors.grid()),
                light,
                selectorFullScale());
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
