package org.specklet.modulator.lcd;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.specklet.core.bench.Modulator;
import org.specklet.core.bus.OutputPin;
import org.specklet.core.bus.SpiDevice;
import org.specklet.core.bus.Ticker;
import org.specklet.core.pattern.Levels;
import org.specklet.modulator.CellGrid;

/**
 * A 128×160 TFT behind Sitronix's ST7735, with its backlight removed: a white cell passes light, and a black one blocks
 * it. The usual modules cannot be read, so a panel that has lost its settings shows only in the light. The bench then
 * faults and rests, and the next load sets the panel up again.
 */
public final class St7735 implements Modulator {
    public static final int WIDTH = 128;
    public static final int HEIGHT = 160;

    /** A write cycle takes 66 ns. */
    public static final int MAX_CLOCK_HZ = 15_000_000;

    private static final int SOFTWARE_RESET = 0x01;
    private static final int SLEEP_OUT = 0x11;
    private static final int NORMAL_MODE = 0x13;
    private static final int DISPLAY_ON = 0x29;
    private static final int COLUMN_RANGE = 0x2A;
    private static final int ROW_RANGE = 0x2B;
    private static final int WRITE_MEMORY = 0x2C;
    private static final int MEMORY_ORDER = 0x36;
    private static final int PIXEL_FORMAT = 0x3A;

    private static final byte UPRIGHT = 0x00;
    private static final byte SIXTEEN_BITS = 0x05;
    private static final int PIXEL_BYTES = 2;
    private static final byte WHITE = (byte) 0xFF;
    private static final byte BLACK = 0;

    private static final long RESET_PULSE_NANOS = 20_000;

    /** The chip takes no command for this long after a reset, or after waking. */
    private static final long RECOVERY_NANOS = 120_000_000;

    private final SpiDevice spi;
    private final OutputPin dataNotCommand;
    private final @Nullable OutputPin notReset;
    private final Ticker ticker;
    private final CellGrid grid;
    private final byte[] opcode = new byte[1];
    private final byte[] picture;
    private final byte[] ignored = new byte[WIDTH * HEIGHT * PIXEL_BYTES];

    private byte[][] sequence = new byte[0][];
    private boolean ready;

    /** {@code notReset} must start high. Without it, the module's reset pin is tied high. */
    public St7735(SpiDevice spi, OutputPin dataNotCommand, @Nullable OutputPin notReset, Ticker ticker, CellGrid grid) {
        this.spi = spi;
        this.dataNotCommand = dataNotCommand;
        this.notReset = notReset;
        this.ticker = ticker;
        this.grid = grid;
        this.picture = new byte[grid.width() * grid.height() * PIXEL_BYTES];
    }

    @Override
    public int inputs() {
        return grid.cells();
    }

    @Override
    public Levels levels() {
        return Levels.ON_OFF;
    }

    @Override
    public int capacity() {
        return Integer.MAX_VALUE;
    }

    @Override
    public boolean showsAnyPattern() {
        return true;
    }

    @Override
    public boolean canStopEarly() {
        return true;
    }

    @Override
    public void load(byte[][] fields, int count) {
        if (!ready) {
            setUp();
            ready = true;
        }
        sequence = fields;
    }

    /** Leaves the panel black, with the grid as the window that each picture fills. */
    private void setUp() {
        if (notReset != null) {
            notReset.set(false);
            ticker.sleepNanos(RESET_PULSE_NANOS);
            notReset.set(true);
            ticker.sleepNanos(RECOVERY_NANOS);
        }
        command(SOFTWARE_RESET);
        ticker.sleepNanos(RECOVERY_NANOS);
        command(SLEEP_OUT);
        ticker.sleepNanos(RECOVERY_NANOS);
        command(PIXEL_FORMAT, new byte[] {SIXTEEN_BITS});
        command(MEMORY_ORDER, new byte[] {UPRIGHT});
        command(NORMAL_MODE);
        setWindow(0, 0, WIDTH, HEIGHT);
        draw(new byte[ignored.length], HEIGHT);
        setWindow(grid.left(), grid.top(), grid.width(), grid.height());
        command(DISPLAY_ON);
    }

    private void setWindow(int left, int top, int width, int height) {
        command(COLUMN_RANGE, range(left, width));
        command(ROW_RANGE, range(top, height));
    }

    private static byte[] range(int first, int count) {
        return ByteBuffer.allocate(2 * Short.BYTES)
                .putShort((short) first)
                .putShort((short) (first + count - 1))
                .array();
    }

    @Override
    public void show(int index) {
        byte[] fields = sequence[index];
        int cellBytes = grid.side() * PIXEL_BYTES;
        for (int cell = 0; cell < fields.length; cell++) {
            for (int row = 0; row < grid.side(); row++) {
                int from = grid.canvasIndex(cell, row) * PIXEL_BYTES;
                Arrays.fill(picture, from, from + cellBytes, fields[cell] > 0 ? WHITE : BLACK);
            }
        }
        draw(picture, grid.height());
    }

    /** Each row is a frame of its own, so that any picture splits into calls that spidev takes. */
    private void draw(byte[] pixels, int rows) {
        command(WRITE_MEMORY);
        dataNotCommand.set(true);
        spi.transfer(pixels, ignored, pixels.length / rows, rows);
    }

    private void command(int code, byte[] parameters) {
        command(code);
        dataNotCommand.set(true);
        spi.transfer(parameters, ignored, parameters.length, 1);
    }

    private void command(int code) {
        opcode[0] = (byte) code;
        dataNotCommand.set(false);
        spi.transfer(opcode, ignored, 1, 1);
    }

    @Override
    public void confirm() {
        // A picture stays until the next one is drawn.
    }

    @Override
    public void finish() {
        // Each entry is drawn whole, so there is no sequence that could slip.
    }

    @Override
    public void keep(byte[][] fields) {
        // Loading costs nothing.
    }

    @Override
    public void rest() {
        ready = false;
    }
}
