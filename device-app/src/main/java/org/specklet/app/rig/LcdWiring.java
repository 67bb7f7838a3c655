package org.specklet.app.rig;

import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.BenchKeys;
import org.specklet.app.config.Config;
import org.specklet.core.bench.Laser;
import org.specklet.core.bench.Modulator;
import org.specklet.core.bus.Board;
import org.specklet.core.pattern.Levels;
import org.specklet.modulator.CellGrid;
import org.specklet.modulator.lcd.St7735;
import org.specklet.simulator.SimulatedBoard;
import org.specklet.simulator.Simulation;
import org.specklet.simulator.lcd.St7735Model;

/** The {@code [modulator.lcd]} table, checked: its driver, and its model. */
final class LcdWiring implements ModulatorWiring {
    /** One refresh of a typical panel, and five of its time constants. */
    private static final long SETTLE_NANOS = 70_000_000;

    private final Config config;
    private final CellGrid grid;
    private final int dcPin;
    private final @Nullable Integer resetPin;

    LcdWiring(Config config) {
        this.config = config;
        this.dcPin = config.get(BenchKeys.LCD_DC_PIN);
        this.resetPin = config.find(BenchKeys.LCD_RESET_PIN);
        if (config.get(BenchKeys.LEVELS) != Levels.ON_OFF) {
            throw config.error(
                    BenchKeys.LEVELS, "must be \"on-off\" for a panel, whose cells only pass or block light.");
        }
        int inputs = config.get(BenchKeys.INPUTS);
        int columns = (int) Math.ceil(Math.sqrt(inputs));
        this.grid =
                CellGrid.centred(St7735.WIDTH, St7735.HEIGHT, inputs, columns, config.get(BenchKeys.LCD_CELL_PIXELS));
        if (!grid.fits()) {
            throw config.error(
                    BenchKeys.LCD_CELL_PIXELS,
                    "makes " + columns + " cells wider than the panel's " + St7735.WIDTH + " pixels. Set it to "
                            + St7735.WIDTH / columns + " or less.");
        }
    }

    @Override
    public long usualSettleNanos() {
        return SETTLE_NANOS;
    }

    @Override
    public Modulator open(Hardware hardware, Laser laser, DoubleSupplier light, Consumer<Runnable> onClose) {
        Board board = hardware.board();
        return new St7735(
                board.spi(
                        config.get(BenchKeys.LCD_BUS),
                        config.get(BenchKeys.LCD_CHIP_SELECT),
                        config.get(BenchKeys.LCD_CLOCK_HZ),
                        Board.SpiMode.MODE_0),
                board.outputPin(dcPin, false),
                resetPin == null ? null : board.outputPin(resetPin, true),
                board.ticker(),
                grid);
    }

    @Override
    public void attach(Simulation simulation) {
        SimulatedBoard board = simulation.board();
        St7735Model panel = new St7735Model(
                board,
                ModulatorWiring.litCells(grid),
                board.pin(dcPin),
                resetPin == null ? null : board.pin(resetPin),
                simulation.optics().settings().responseNanos());
        board.attachSpi(config.get(BenchKeys.LCD_BUS), config.get(BenchKeys.LCD_CHIP_SELECT), panel);
        simulation.optics().follow(panel.light());
    }
}
