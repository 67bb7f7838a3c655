package org.specklet.app.rig;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.BenchKeys;
import org.specklet.app.config.Config;
import org.specklet.app.config.Key;
import org.specklet.app.config.ValueType;
import org.specklet.core.bench.Laser;
import org.specklet.core.bench.Modulator;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.OutputPin;
import org.specklet.core.bus.SpiDevice;
import org.specklet.core.pattern.Levels;
import org.specklet.gpio.DirectPins;
import org.specklet.gpio.LineModulator;
import org.specklet.gpio.Lines;
import org.specklet.gpio.OutputBits;
import org.specklet.gpio.ShiftRegisterChain;
import org.specklet.gpio.Trigger;
import org.specklet.simulator.SimulatedBoard;
import org.specklet.simulator.SimulatedPin;
import org.specklet.simulator.Simulation;
import org.specklet.simulator.chips.CellBank;
import org.specklet.simulator.chips.Hc595Model;

/** A modulator on GPIO pins or shift registers: its driver, and its model. */
final class LineWiring implements ModulatorWiring {
    private final Config config;
    private final int inputs;
    private final Levels levels;
    private final int lines;

    LineWiring(Config config) {
        this.config = config;
        this.inputs = config.get(BenchKeys.INPUTS);
        this.levels = config.get(BenchKeys.LEVELS);
        this.lines = OutputBits.lines(inputs, levels);
        if (config.has(BenchKeys.SHIFT_REGISTER) == config.has(BenchKeys.MODULATOR_PINS)) {
            throw config.error(
                    BenchKeys.MODULATOR_PINS,
                    "or a [modulator.lcd], [modulator.shift_register] or [dmd] table must say how the modulator is wired. Give exactly one.");
        }
        if (config.has(BenchKeys.MODULATOR_PINS) && pins().size() != lines) {
            throw config.error(
                    BenchKeys.MODULATOR_PINS,
                    "has " + pins().size() + " pins, and " + inputs + " " + ValueType.spelling(levels) + " inputs need "
                            + lines + ".");
        }
    }

    @Override
    public long usualSettleNanos() {
        return FAST_SETTLE_NANOS;
    }

    @Override
    public Modulator open(Hardware hardware, Laser laser, DoubleSupplier light, Consumer<Runnable> onClose) {
        Board board = hardware.board();
        Integer triggerPin = config.find(BenchKeys.TRIGGER_PIN);
        Trigger trigger = triggerPin == null
                ? null
                : new Trigger(
                        board.outputPin(triggerPin, false),
                        Math.round(config.get(BenchKeys.TRIGGER_US) * 1e3),
                        board.ticker());
        return new LineModulator(inputs, levels, openLines(board), trigger);
    }

    private Lines openLines(Board board) {
        if (config.has(BenchKeys.MODULATOR_PINS)) {
            return new DirectPins(
                    pins().stream().map(pin -> board.outputPin(pin, false)).toList());
        }
        Integer enablePin = config.find(BenchKeys.REGISTER_ENABLE_PIN);
        OutputPin notEnable = enablePin == null ? null : board.outputPin(enablePin, true);
        SpiDevice spi = board.spi(
                config.get(BenchKeys.REGISTER_BUS),
                config.get(BenchKeys.REGISTER_CHIP_SELECT),
                config.get(BenchKeys.REGISTER_CLOCK_HZ),
                Board.SpiMode.MODE_0);
        return new ShiftRegisterChain(spi, lines, notEnable);
    }

    @Override
    public void attach(Simulation simulation) {
        SimulatedBoard board = simulation.board();
        CellBank cells = new CellBank(
                simulation.optics(), levels, optionalPin(board, BenchKeys.TRIGGER_PIN), simulation.faults());
        if (config.has(BenchKeys.MODULATOR_PINS)) {
            for (int line = 0; line < lines; line++) {
                cells.connect(line, board.pin(pins().get(line)));
            }
        } else {
            board.attachSpi(
                    config.get(BenchKeys.REGISTER_BUS),
                    config.get(BenchKeys.REGISTER_CHIP_SELECT),
                    new Hc595Model(cells, optionalPin(board, BenchKeys.REGISTER_ENABLE_PIN)));
        }
    }

    private @Nullable SimulatedPin optionalPin(SimulatedBoard board, Key<Integer> key) {
        Integer pin = config.find(key);
        return pin == null ? null : board.pin(pin);
    }

    private List<Integer> pins() {
        return config.get(BenchKeys.MODULATOR_PINS);
    }
}
