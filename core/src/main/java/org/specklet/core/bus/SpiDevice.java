package org.specklet.core.bus;

/** One chip select on an SPI bus. */
public interface SpiDevice {
    /**
     * Clocks {@code frameCount} frames of {@code frameBytes} each, releasing chip select after every frame. Allocates
     * nothing.
     *
     * @throws BusException unless every byte was transferred; {@code received} is then undefined
     */
    void transfer(byte[] sent, byte[] received, int frameBytes, int frameCount);
}
