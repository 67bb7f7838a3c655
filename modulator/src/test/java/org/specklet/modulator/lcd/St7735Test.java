package org.specklet.modulator.lcd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.OutputPin;
import org.specklet.core.bus.SpiDevice;
import org.specklet.modulator.CellGrid;
import org.specklet.simulator.Fault;
import org.specklet.simulator.Faults;
import org.specklet.simulator.SimulatedBoard;
import org.specklet.simulator.SimulatedTicker;
import org.specklet.simulator.dmd.LitCells;
import org.specklet.simulator.lcd.St7735Model;

/** The driver against the model of the panel, seen in the light that each cell passes. */
class St7735Test {
    private static final long MILLISECOND = 1_000_000;
    private static final byte[] CORNER = {1, 1, 0, 1, 0, 0, 0, 0, 0};
    private static final byte[] OPEN = {1, 1, 1, 1, 1, 1, 1, 1, 1};

    private final SimulatedTicker ticker = new SimulatedTicker(false);
    private final Faults faults = new Faults(ticker);
    private final SimulatedBoard board = new SimulatedBoard(ticker, faults);
    private final St7735Model chip =
            new St7735Model(board, new LitCells(34, 50, 9, 3, 20), board.pin(24), board.pin(22), 0);
    private final OutputPin dataNotCommand = board.outputPin(24, false);
    private final St7735 panel = open();

    private St7735 open() {
        board.attachSpi(0, 1, chip);
        return new St7735(
                spi(12_000_000),
                dataNotCommand,
                board.outputPin(22, true),
                ticker,
                CellGrid.centred(St7735.WIDTH, St7735.HEIGHT, 9, 3, 20));
    }

    private SpiDevice spi(int clockHz) {
        return board.spi(0, 1, clockHz, Board.SpiMode.MODE_0);
    }

    private void show(byte[] fields) {
        panel.load(new byte[][] {fields}, 1);
        panel.show(0);
    }

    private double[] lightAfter(long nanos) {
        ticker.sleepNanos(nanos);
        float[] fields = new float[OPEN.length];
        chip.light().fieldsAt(ticker.nanos(), fields);
        return IntStream.range(0, fields.length)
                .mapToDouble(cell -> fields[cell] * fields[cell])
                .toArray();
    }

    private void assertShows(byte[] fields) {
        double[] light = lightAfter(200 * MILLISECOND);
        for (int cell = 0; cell < fields.length; cell++) {
            double expected = fields[cell] > 0 ? 1 : 1 / 300.0;
            assertThat(light[cell]).as("cell %d", cell).isCloseTo(expected, within(0.011 * expected));
        }
    }

    @Test
    void openCellsPassTheLightAndShutOnesLeakOnePartIn300() {
        show(CORNER);
        assertShows(CORNER);
    }

    @Test
    void aPictureTakesItsBusTimeAndACellOpensInAbout25Milliseconds() {
        show(CORNER);
        assertShows(CORNER);
        long before = ticker.nanos();

        show(OPEN);

        assertThat(ticker.nanos() - before).isCloseTo(60 * 60 * 16 * 1000 / 12, within(10_000L));
        long rising = IntStream.range(0, 100)
                .mapToDouble(step -> lightAfter(MILLISECOND)[8])
                .filter(light -> light > 0.1 && light < 0.9)
                .count();
        assertThat(rising).isBetween(21L, 28L);
    }

    @Test
    void theLightFlickersByOnePercent() {
        show(OPEN);
        assertShows(OPEN);

        double[] light = IntStream.range(0, 17)
                .mapToDouble(step -> lightAfter(MILLISECOND)[0])
                .sorted()
                .toArray();

        assertThat(light[16] - light[0]).isCloseTo(0.02, within(0.001));
    }

    @Test
    void aPanelThatLostPowerShowsNothingUntilItHasRested() {
        show(CORNER);
        faults.inject(Fault.PANEL_UNPOWERED);
        show(CORNER);
        faults.clear(Fault.PANEL_UNPOWERED);
        show(CORNER);
        assertShows(OPEN);

        panel.rest();
        show(CORNER);

        assertShows(CORNER);
    }

    @Test
    void theModelRejectsWhatTheDatasheetForbids() {
        assertThatThrownBy(() -> spi(16_000_000).transfer(new byte[1], new byte[1], 1, 1))
                .hasMessageContaining("15 MHz");

        send(false, 0x2A);
        assertThatThrownBy(() -> send(true, 0, 0, 0, 200)).hasMessageContaining("window");

        send(false, 0x01);
        assertThatThrownBy(() -> send(false, 0x11)).hasMessageContaining("120 ms");
    }

    private void send(boolean data, int... bytes) {
        dataNotCommand.set(data);
        for (int value : bytes) {
            spi(1_000_000).transfer(new byte[] {(byte) value}, new byte[1], 1, 1);
        }
    }
}
