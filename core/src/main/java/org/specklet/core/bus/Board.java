package org.specklet.core.bus;

/** Opens the pins and buses of a real or simulated board, and releases them all on close. Pins are BCM numbers. */
public interface Board extends AutoCloseable {
    /** The resistor that holds an undriven input. */
    enum Pull {
        UP,
        DOWN,
        NONE
    }

    /** The edges of an input that are counted. Linux reports a short pulse reliably only if asked for one kind. */
    enum Edge {
        RISING,
        FALLING,
        NONE
    }

    /** Both modes sample on the clock's first edge. The clock idles low in mode 0, and high in mode 2. */
    enum SpiMode {
        MODE_0,
        MODE_2
    }

    OutputPin outputPin(int pin, boolean initiallyHigh);

    InputPin inputPin(int pin, Pull pull, Edge counted);

    SpiDevice spi(int bus, int chipSelect, int clockHz, SpiMode mode);

    I2cDevice i2c(int bus, int address);

    Ticker ticker();

    Wakeup wakeup(String name, Runnable task);

    @Override
    void close();
}
