package org.specklet.gpio;

import org.jspecify.annotations.Nullable;
import org.specklet.core.bus.OutputPin;
import org.specklet.core.bus.SpiDevice;

/**
 * 74HC595s in a chain on SPI. Chip select is wired to RCLK, so its rising edge latches, and a mask is one transfer.
 * Line 0 is QA of the chip nearest the board.
 */
public final class ShiftRegisterChain implements Lines {
    private final SpiDevice spi;
    private final int lines;
    private final byte[] sent;
    private final byte[] received;
    private @Nullable OutputPin pendingEnable;

    /** {@code notEnable} is /OE, and must start high: the registers hold noise until the first write. */
    public ShiftRegisterChain(SpiDevice spi, int lines, @Nullable OutputPin notEnable) {
        this.spi = spi;
        this.lines = lines;
        this.sent = new byte[(lines + Byte.SIZE - 1) / Byte.SIZE];
        this.received = new byte[sent.length];
        this.pendingEnable = notEnable;
    }

    @Override
    public void write(byte[] fields) {
        for (int chip = 0; chip < sent.length; chip++) {
            int bits = 0;
            for (int line = Math.min(lines, (chip + 1) * Byte.SIZE) - 1; line >= chip * Byte.SIZE; line--) {
                bits = bits << 1 | (OutputBits.isHigh(fields, line) ? 1 : 0);
            }
            // The first bit on the wire ends farthest down the chain.
            sent[sent.length - 1 - chip] = (byte) bits;
        }
        spi.transfer(sent, received, sent.length, 1);
        if (pendingEnable != null) {
            pendingEnable.set(false);
            pendingEnable = null;
        }
    }
}
