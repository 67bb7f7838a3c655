package org.specklet.app.rig;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.BenchKeys;
import org.specklet.app.config.Config;
import org.specklet.app.config.ImagingKeys;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.Framebuffer;
import org.specklet.core.bus.HidDevice;
import org.specklet.modulator.dmd.CellGrid;
import org.specklet.modulator.dmd.Dlpc900;
import org.specklet.modulator.dmd.Dmd;
import org.specklet.modulator.dmd.ExportedFrames;
import org.specklet.modulator.dmd.Hidraw;
import org.specklet.modulator.dmd.LinuxFramebuffer;
import org.specklet.modulator.dmd.PatternFrames;
import org.specklet.modulator.dmd.SelectorFrames;
import org.specklet.modulator.dmd.TriggerLine;
import org.specklet.modulator.dmd.TriggeredDmd;
import org.specklet.modulator.dmd.VideoDmd;
import org.specklet.simulator.Simulation;
import org.specklet.simulator.dmd.Dlpc900Model;
import org.specklet.simulator.dmd.LitCells;
import org.specklet.simulator.dmd.MirrorOptics;
import org.specklet.simulator.dmd.TriggeredMirrors;
import org.specklet.simulator.dmd.UploadedFrames;
import org.specklet.simulator.dmd.VideoModel;

/** The {@code [dmd]} or {@code [selector]} table, checked: its driver, and its model. */
public final class DmdWiring {
    private static final int PHOTODIODE_EXPOSURE_MICROS = 2000;
    private static final int CAMERA_FRAMES = 12;
    private static final Path ROOT = Path.of("/");

    private final Config config;
    private final ImagingKeys.DmdKeys keys;
    private final CellGrid grid;
    private final int exposureMicros;

    private DmdWiring(Config config, ImagingKeys.DmdKeys keys, int cells, int columns, int side, int exposureMicros) {
        this.config = config;
        this.keys = keys;
        this.exposureMicros = requireNonNullElse(config.find(keys.exposureMicros()), exposureMicros);
        List<Integer> size = config.get(keys.size());
        int rows = (cells + columns - 1) / columns;
        List<Integer> corner = requireNonNullElse(
                config.find(keys.corner()),
                List.of((size.get(0) - columns * side) / 2, (size.get(1) - rows * side) / 2));
        grid = new CellGrid(size.get(0), size.get(1), corner.get(0), corner.get(1), cells, columns, side);
        if (!grid.fits()) {
            throw config.error(
                    keys.size(),
                    "has no room for cells of " + grid.width() + "×" + grid.height()
                            + " mirrors in all. Use fewer or smaller cells, or move the corner.");
        }
        if (type() != ImagingKeys.DmdType.VIDEO) {
            config.get(keys.triggerPin());
            config.get(keys.triggerOutPin());
        }
    }

    /** Null if the modulator is no DMD. */
    public static @Nullable DmdWiring modulator(Config config) {
        if (!config.has(ImagingKeys.DMD.section())) {
            return null;
        }
        if (config.has(BenchKeys.SHIFT_REGISTER)
                || config.has(BenchKeys.MODULATOR_PINS)
                || config.has(BenchKeys.TRIGGER_PIN)) {
            throw config.error(
                    ImagingKeys.DMD.type(),
                    "names a DMD, and [modulator] has pins or shift registers too. Keep one of the two.");
        }
        int inputs = config.get(BenchKeys.INPUTS);
        int side = config.get(ImagingKeys.DMD_CELL_MIRRORS);
        if (config.get(BenchKeys.LEVELS).hasPhase() && side % PatternFrames.SUPERPIXEL_ROWS != 0) {
            throw config.error(ImagingKeys.DMD_CELL_MIRRORS, "must be a multiple of 4 to show phases.");
        }
        int exposure = config.has(ImagingKeys.CAMERA)
                ? (int) (CAMERA_FRAMES * new CameraWiring(config).framePeriodNanos() / 1000)
                : PHOTODIODE_EXPOSURE_MICROS;
        return new DmdWiring(
                config,
                ImagingKeys.DMD,
                inputs,
                requireNonNullElse(config.find(ImagingKeys.DMD_COLUMNS), (int) Math.ceil(Math.sqrt(inputs))),
                side,
                exposure);
    }

    /** Null if the bench has no selector. */
    public static @Nullable DmdWiring selector(Config config) {
        if (!config.has(ImagingKeys.SELECTOR.section())) {
            return null;
        }
        if (!config.has(ImagingKeys.CAMERA)
                || new PhotodiodeWiring(config).spec().modes() != 1) {
            throw config.error(
                    ImagingKeys.SELECTOR.type(),
                    "needs a [camera] to calibrate the modes, and one [[detector.adc]] with channels = [0] for its photodiode.");
        }
        DetectorSpec camera = new CameraWiring(config).spec();
        return new DmdWiring(
                config,
                ImagingKeys.SELECTOR,
                camera.modes(),
                camera.frameWidth(),
                SelectorFrames.SIDE,
                PHOTODIODE_EXPOSURE_MICROS);
    }

    public CellGrid grid() {
        return grid;
    }

    private ImagingKeys.DmdType type() {
        return config.get(keys.type());
    }

    /** How long a frame stays lit after its trigger. */
    public long litNanos() {
        return type() == ImagingKeys.DmdType.VIDEO ? Long.MAX_VALUE : exposureMicros * 1000L;
    }

    LitCells litCells() {
        return new LitCells(grid.left(), grid.top(), grid.cells(), grid.columns(), grid.side());
    }

    /**
     * Opens the driver.
     *
     * @param optics what lies behind simulated mirrors; null on a real board
     * @param light reads the light behind the DMD, by which an exported sequence is located
     */
    Dmd open(
            Board board,
            @Nullable Simulation simulation,
            @Nullable MirrorOptics optics,
            DoubleSupplier light,
            Consumer<Runnable> onClose) {
        Path device = config.find(keys.device());
        if (type() == ImagingKeys.DmdType.VIDEO) {
            Framebuffer screen = simulation != null
                    ? new VideoModel(simulation, requireNonNull(optics), grid.dmdWidth(), grid.dmdHeight())
                    : new LinuxFramebuffer(ROOT, requireNonNullElse(device, Path.of("/dev/fb0")));
            onClose.accept(screen::close);
            return new VideoDmd(screen, grid, board.ticker(), config.get(keys.latencyMillis()));
        }
        int triggerPin = config.get(keys.triggerPin());
        int triggerOutPin = config.get(keys.triggerOutPin());
        TriggeredMirrors mirrors = simulation == null
                ? null
                : new TriggeredMirrors(simulation, requireNonNull(optics), triggerPin, triggerOutPin);
        TriggerLine trigger = new TriggerLine(
                board.outputPin(triggerPin, false),
                board.inputPin(triggerOutPin, Board.Pull.DOWN),
                board.ticker(),
                exposureMicros,
                keys.section().name());
        if (type() == ImagingKeys.DmdType.EXPORTED) {
            ExportedFrames exported = ExportedFrames.read(config.get(keys.frames()));
            if (mirrors != null) {
                UploadedFrames.play(exported.folder(), mirrors, exposureMicros);
            }
            return new TriggeredDmd(exported, trigger, light);
        }
        HidDevice usb = mirrors != null
                ? new Dlpc900Model(
                        mirrors,
                        grid.dmdWidth(),
                        grid.dmdHeight(),
                        requireNonNull(simulation).faults())
                : new Hidraw(
                        () -> device != null ? device : Hidraw.find(ROOT, Dlpc900.USB_VENDOR, Dlpc900.USB_PRODUCT));
        onClose.accept(usb::close);
        return new Dlpc900(usb, trigger, grid);
    }
}
