package org.specklet.simulator.lcd;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.Ticker;
import org.specklet.simulator.Fault;
import org.specklet.simulator.Faults;
import org.specklet.simulator.FieldSource;
import org.specklet.simulator.SimulatedBoard;
import org.specklet.simulator.SimulatedPin;
import org.specklet.simulator.SpiChip;
import org.specklet.simulator.dmd.LitCells;

/** The ST7735 on four-wire SPI, driving a 128×160 panel. It knows the commands that a still, upright picture needs. */
public final class St7735Model implements SpiChip {
    private static final int WIDTH = 128;
    private static final int HEIGHT = 160;
    private static final int MAX_CLOCK_HZ = 15_000_000;
    private static final long MIN_RESET_NANOS = 10_000;
    private static final long RECOVERY_NANOS = 120_000_000;

    // The datasheet's names.
    private static final int NOP = 0x00;
    private static final int SWRESET = 0x01;
    private static final int SLPOUT = 0x11;
    private static final int NORON = 0x13;
    private static final int DISPON = 0x29;
    private static final int CASET = 0x2A;
    private static final int RASET = 0x2B;
    private static final int RAMWR = 0x2C;
    private static final int MADCTL = 0x36;
    private static final int COLMOD = 0x3A;

    private static final int COLMOD_16_BITS = 5;
    private static final int COLMOD_18_BITS = 6;

    /** Red has the top five bits of a pixel, and is all that a red laser sees. */
    private static final int RED_SHIFT = 3;

    private static final int FULL_RED = 31;

    private final Ticker ticker;
    private final Faults faults;
    private final SimulatedPin dataNotCommand;
    private final LitCells cells;
    private final LiquidCrystal crystal;
    private final byte[] red = new byte[WIDTH * HEIGHT];
    private final float[] levels;
    private final ByteBuffer parameters = ByteBuffer.allocate(2 * Short.BYTES).limit(0);

    private long listensAtNanos;
    private long resetAtNanos;
    private boolean inReset;
    private boolean awake;
    private boolean displayOn;
    private int pixelFormat;
    private int command;
    private int left;
    private int right;
    private int top;
    private int bottom;
    private int x;
    private int y;

    /** Without {@code notReset}, RESX is tied high. {@code amplifierNanos} is the detectors' time constant. */
    public St7735Model(
            SimulatedBoard board,
            LitCells cells,
            SimulatedPin dataNotCommand,
            @Nullable SimulatedPin notReset,
            long amplifierNanos) {
        this.ticker = board.ticker();
        this.faults = board.faults();
        this.dataNotCommand = dataNotCommand;
        this.cells = cells;
        this.levels = new float[cells.cells()];
        this.crystal = new LiquidCrystal(cells, HEIGHT, amplifierNanos);
        powerUp();
        if (notReset != null) {
            notReset.drive(true);
            notReset.onChange(this::resetChanged);
        }
    }

    /** What the panel does to the beam. */
    public FieldSource light() {
        return crystal;
    }

    /** The memory comes up holding anything. */
    private void powerUp() {
        Arrays.fill(red, (byte) (FULL_RED / 2));
        reset();
        listensAtNanos = ticker.nanos();
    }

    private void resetChanged(boolean high) {
        inReset = !high;
        if (inReset) {
            resetAtNanos = ticker.nanos();
            return;
        }
        require(ticker.nanos() - resetAtNanos >= MIN_RESET_NANOS, "a reset pulse under 10 µs");
        reset();
    }

    private void reset() {
        awake = false;
        displayOn = false;
        pixelFormat = COLMOD_18_BITS;
        command = NOP;
        parameters.clear().limit(0);
        left = 0;
        top = 0;
        right = WIDTH - 1;
        bottom = HEIGHT - 1;
        listensAtNanos = ticker.nanos() + RECOVERY_NANOS;
        refresh();
    }

    @Override
    public Board.SpiMode mode() {
        return Board.SpiMode.MODE_0;
    }

    @Override
    public void exchange(byte[] sent, byte[] received, int offset, int length, int clockHz) {
        require(clockHz <= MAX_CLOCK_HZ, "a clock above 15 MHz");
        if (faults.active(Fault.PANEL_UNPOWERED)) {
            powerUp();
            return;
        }
        if (faults.active(Fault.TRIGGER_LOST)) {
            return;
        }
        require(!inReset && ticker.nanos() - listensAtNanos >= 0, "traffic within 120 ms of a reset or of SLPOUT");
        if (dataNotCommand.isHigh() && command == RAMWR) {
            takePixels(sent, offset, length);
            return;
        }
        for (int i = offset; i < offset + length; i++) {
            if (dataNotCommand.isHigh()) {
                takeParameter(sent[i]);
            } else {
                begin(sent[i] & 0xFF);
            }
        }
    }

    private void begin(int code) {
        command = code;
        parameters.clear().limit(0);
        switch (code) {
            case NOP, NORON -> {}
            case SWRESET -> reset();
            case SLPOUT -> {
                awake = true;
                listensAtNanos = ticker.nanos() + RECOVERY_NANOS;
                refresh();
            }
            case DISPON -> {
                displayOn = true;
                refresh();
            }
            case CASET, RASET -> parameters.limit(2 * Short.BYTES);
            case MADCTL, COLMOD -> parameters.limit(1);
            case RAMWR -> {
                x = left;
                y = top;
            }
            default -> throw new IllegalStateException(String.format("ST7735: the unknown command %02X", code));
        }
    }

    /** The chip ignores bytes beyond a command's parameters. */
    private void takeParameter(byte value) {
        if (!parameters.hasRemaining() || parameters.put(value).hasRemaining()) {
            return;
        }
        switch (command) {
            case CASET -> {
                left = parameters.getChar(0);
                right = parameters.getChar(Short.BYTES);
            }
            case RASET -> {
                top = parameters.getChar(0);
                bottom = parameters.getChar(Short.BYTES);
            }
            case COLMOD -> pixelFormat = value;
            default -> require(value == 0, "a turned or mirrored picture");
        }
        require(left <= right && right < WIDTH && top <= bottom && bottom < HEIGHT, "a window outside the panel");
    }

    private void takePixels(byte[] sent, int offset, int length) {
        if (pixelFormat != COLMOD_16_BITS) {
            require(!awake || !displayOn, "16-bit pixels on display in another COLMOD");
            return;
        }
        require(length % Short.BYTES == 0, "a pause inside a pixel");
        for (int at = offset; at < offset + length; ) {
            int first = y * WIDTH + x;
            int count = Math.min(right + 1 - x, (offset + length - at) / Short.BYTES);
            for (int pixel = 0; pixel < count; pixel++) {
                red[first + pixel] = (byte) ((sent[at + Short.BYTES * pixel] & 0xFF) >> RED_SHIFT);
            }
            at += Short.BYTES * count;
            x += count;
            if (x > right) {
                nextRow();
            }
        }
    }

    private void nextRow() {
        x = left;
        if (++y > bottom) {
            y = top;
            refresh();
        }
    }

    private void refresh() {
        for (int cell = 0; cell < levels.length; cell++) {
            levels[cell] = awake && displayOn ? whiteShare(cell) : 1;
        }
        crystal.drive(ticker.nanos(), levels);
    }

    private float whiteShare(int cell) {
        int side = cells.side();
        int corner =
                (cells.top() + cell / cells.columns() * side) * WIDTH + cells.left() + cell % cells.columns() * side;
        int sum = 0;
        for (int row = corner; row < corner + side * WIDTH; row += WIDTH) {
            for (int pixel = row; pixel < row + side; pixel++) {
                sum += red[pixel];
            }
        }
        return (float) sum / (FULL_RED * side * side);
    }

    private static void require(boolean holds, String breach) {
        if (!holds) {
            throw new IllegalStateException("ST7735: " + breach);
        }
    }
}
