package org.specklet.app.rig;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.BenchKeys;
import org.specklet.app.config.Config;
import org.specklet.app.config.ImagingKeys;
import org.specklet.core.bench.Laser;
import org.specklet.core.bench.Modulator;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.Framebuffer;
import org.specklet.core.bus.HidDevice;
import org.specklet.modulator.CellGrid;
import org.specklet.modulator.dmd.Dlpc900;
import org.specklet.modulator.dmd.Dmd;
import org.specklet.modulator.dmd.DmdModulator;
import org.specklet.modulator.dmd.ExportedFrames;
import org.specklet.modulator.dmd.PatternFrames;
import org.specklet.modulator.dmd.SelectorFrames;
import org.specklet.modulator.dmd.TriggerLine;
import org.specklet.modulator.dmd.TriggeredDmd;
import org.specklet.modulator.dmd.VideoDmd;
import org.specklet.simulator.SimulatedBoard;
import org.specklet.simulator.Simulation;
import org.specklet.simulator.dmd.BeamShaper;
import org.specklet.simulator.dmd.Dlpc900Model;
import org.specklet.simulator.dmd.MirrorOptics;
import org.specklet.simulator.dmd.TriggeredMirrors;
import org.specklet.simulator.dmd.UploadedFrames;
import org.specklet.simulator.dmd.VideoModel;

/** The {@code [dmd]} or {@code [selector]} table, checked: its driver, and its model. */
public final class DmdWiring implements ModulatorWiring {
    private static final int PHOTODIODE_EXPOSURE_MICROS = 2000;
    private static final int CAMERA_FRAMES = 12;

    private final Config config;
    private final ImagingKeys.DmdKeys keys;
    private final CellGrid grid;
    private final int exposureMicros;

    private DmdWiring(Config config, ImagingKeys.DmdKeys keys, int cells, int columns, int side, int exposureMicros) {
        this.config = config;
        this.keys = keys;
        this.exposureMicros = requireNonNullElse(config.find(keys.exposureMicros()), exposureMicros);
        List<Integer> size = config.get(keys.size());
        List<Integer> corner = config.find(keys.corner());
        CellGrid centred = CellGrid.centred(size.get(0), size.get(1), cells, columns, side);
        grid = corner == null ? centred : centred.at(corner.get(0), corner.get(1));
        if (!grid.fits()) {
            throw config.error(
                    keys.size(),
                    "has no room for cells of " + grid.width() + "×" + grid.height()
                            + " mirrors in all. Use fewer or smaller cells, or move the corner.");
        }
        if (!isVideo()) {
            config.get(keys.triggerPin());
            config.get(keys.triggerOutPin());
        }
    }

    /** Null if the modulator is no DMD. */
    public static @Nullable DmdWiring modulator(Config config) {
        if (!config.has(ImagingKeys.DMD.section())) {
            return null;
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

    public boolean isVideo() {
        return type() == ImagingKeys.DmdType.VIDEO;
    }

    /** How long a frame stays lit after its trigger. */
    public long litNanos() {
        return isVideo() ? Long.MAX_VALUE : exposureMicros * 1000L;
    }

    /** The name of its config table. */
    String table() {
        return keys.section().name();
    }

    @Nullable
    Path device() {
        return config.find(keys.device());
    }

    @Override
    public long usualSettleNanos() {
        return FAST_SETTLE_NANOS;
    }

    @Override
    public Modulator open(Hardware hardware, Laser laser, DoubleSupplier light, Consumer<Runnable> onClose) {
        return new DmdModulator(
                openMirrors(hardware, laser, light, onClose), new PatternFrames(grid, config.get(BenchKeys.LEVELS)));
    }

    /** {@code light} reads the light behind the DMD, by which an exported sequence is located. */
    Dmd openMirrors(Hardware hardware, Laser laser, DoubleSupplier light, Consumer<Runnable> onClose) {
        Board board = hardware.board();
        return switch (type()) {
            case VIDEO -> {
                Framebuffer screen = hardware.screen(this);
                onClose.accept(screen::close);
                yield new VideoDmd(screen, grid, board.ticker(), config.get(keys.latencyMillis()));
            }
            case EXPORTED -> new TriggeredDmd(exported(), openTrigger(board), light);
            case DLPC900 -> {
                HidDevice usb = hardware.usb(this);
                onClose.accept(usb::close);
                Dmd dmd = new Dlpc900(usb, openTrigger(board), grid, () -> renew(laser));
                onClose.accept(dmd::rest);
                yield dmd;
            }
        };
    }

    /** A laser that had gone out before an upload is lit again by the bench, for the first exposure. */
    private static void renew(Laser laser) {
        if (!laser.lapsed()) {
            laser.requireSafe();
        }
    }

    private ExportedFrames exported() {
        return ExportedFrames.read(config.get(keys.frames()));
    }

    private TriggerLine openTrigger(Board board) {
        return new TriggerLine(
                board.outputPin(config.get(keys.triggerPin()), false),
                board.inputPin(config.get(keys.triggerOutPin()), Board.Pull.DOWN, Board.Edge.RISING),
                board.ticker(),
                exposureMicros,
                table());
    }

    @Override
    public void attach(Simulation simulation) {
        boolean iris = config.get(BenchKeys.LEVELS).hasPhase();
        attachMirrors(simulation, new BeamShaper(ModulatorWiring.litCells(grid), iris, simulation.optics()::show));
    }

    /** {@code optics} is what lies behind the mirrors. */
    void attachMirrors(Simulation simulation, MirrorOptics optics) {
        SimulatedBoard board = simulation.board();
        switch (type()) {
            case VIDEO ->
                board.attachScreen(table(), new VideoModel(simulation, optics, grid.arrayWidth(), grid.arrayHeight()));
            case EXPORTED -> UploadedFrames.play(exported().folder(), triggered(simulation, optics), exposureMicros);
            case DLPC900 ->
                board.attachUsb(
                        table(),
                        new Dlpc900Model(board, triggered(simulation, optics), grid.arrayWidth(), grid.arrayHeight()));
        }
    }

    private TriggeredMirrors triggered(Simulation simulation, MirrorOptics optics) {
        return new TriggeredMirrors(
                simulation, optics, config.get(keys.triggerPin()), config.get(keys.triggerOutPin()));
    }
}
