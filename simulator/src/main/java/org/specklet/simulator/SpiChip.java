package org.specklet.simulator;

import org.specklet.core.bus.Board;

/** A model of a chip on SPI. It throws {@link IllegalStateException} at traffic that its datasheet forbids. */
public interface SpiChip {
    Board.SpiMode mode();

    /** Takes the bytes clocked during one assertion of chip select, and writes its answer at the same offset. */
    void exchange(byte[] sent, byte[] received, int offset, int length, int clockHz);
}
