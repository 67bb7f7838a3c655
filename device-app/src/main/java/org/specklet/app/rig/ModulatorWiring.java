package org.specklet.app.rig;

import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.specklet.app.config.BenchKeys;
import org.specklet.app.config.Config;
import org.specklet.app.config.ImagingKeys;
import org.specklet.core.bench.Laser;
import org.specklet.core.bench.Modulator;
import org.specklet.modulator.CellGrid;
import org.specklet.simulator.Simulation;
import org.specklet.simulator.dmd.LitCells;

/** One kind of modulator, checked: its driver, and its model. */
sealed interface ModulatorWiring permits LineWiring, LcdWiring, DmdWiring {
    /** Enough for mirrors, fast cells and the usual amplifier. */
    long FAST_SETTLE_NANOS = 100_000;

    static ModulatorWiring of(Config config) {
        boolean lines = config.has(BenchKeys.MODULATOR_PINS)
                || config.has(BenchKeys.SHIFT_REGISTER)
                || config.has(BenchKeys.TRIGGER_PIN);
        boolean lcd = config.has(BenchKeys.LCD);
        DmdWiring dmd = DmdWiring.modulator(config);
        if (dmd != null && (lines || lcd)) {
            throw config.error(
                    ImagingKeys.DMD.type(),
                    "names a DMD, and [modulator] has pins, shift registers or a panel too. Keep one of the two.");
        }
        if (lcd && lines) {
            throw config.error(
                    BenchKeys.LCD_DC_PIN,
                    "names a panel, and [modulator] has pins or shift registers too. Keep one of the two.");
        }
        if (dmd != null) {
            return dmd;
        }
        return lcd ? new LcdWiring(config) : new LineWiring(config);
    }

    /** A simulated beam falls exactly on the grid. */
    static LitCells litCells(CellGrid grid) {
        return new LitCells(grid.left(), grid.top(), grid.cells(), grid.columns(), grid.side());
    }

    /** The wait from a new pattern to its reading, where the config gives none. */
    long usualSettleNanos();

    /** {@code light} reads the settled light behind the modulator. */
    Modulator open(Hardware hardware, Laser laser, DoubleSupplier light, Consumer<Runnable> onClose);

    void attach(Simulation simulation);
}
