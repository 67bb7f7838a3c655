package org.specklet.simulator;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.FrameSource;
import org.specklet.core.bus.Framebuffer;
import org.specklet.core.bus.HidDevice;
import org.specklet.core.bus.I2cDevice;
import org.specklet.core.bus.InputPin;
import org.specklet.core.bus.OutputPin;
import org.specklet.core.bus.SpiDevice;
import org.specklet.core.bus.Wakeup;

/** Pins and buses with chip models behind them. Like the kernel, it lets each line be claimed once. */
public final class SimulatedBoard implements Board {
    private static final int PINS = 28;

    /** A Pi clocks I2C at 100 kHz unless told otherwise, and a byte takes nine clocks. */
    private static final long I2C_BYTE_NANOS = 9 * 1_000_000_000L / 100_000;

    private final SimulatedTicker ticker;
    private final Faults faults;
    private final List<SimulatedPin> pins;
    private final BitSet claimed = new BitSet();
    private final Map<List<Integer>, SpiChip> spiChips = new HashMap<>();
    private final Map<List<Integer>, I2cChip> i2cChips = new HashMap<>();
    private final Map<String, HidDevice> usbDevices = new HashMap<>();
    private final Map<String, Framebuffer> screens = new HashMap<>();
    private @Nullable FrameSource camera;

    public SimulatedBoard(SimulatedTicker ticker, Faults faults) {
        this.ticker = ticker;
        this.faults = faults;
        this.pins = Stream.generate(() -> new SimulatedPin(ticker)).limit(PINS).toList();
    }

    public SimulatedPin pin(int pin) {
        return pins.get(pin);
    }

    public void attachSpi(int bus, int chipSelect, SpiChip chip) {
        spiChips.put(List.of(bus, chipSelect), chip);
    }

    public void attachI2c(int bus, int address, I2cChip chip) {
        i2cChips.put(List.of(bus, address), chip);
    }

    public void attachUsb(String name, HidDevice device) {
        usbDevices.put(name, device);
    }

    public void attachScreen(String name, Framebuffer screen) {
        screens.put(name, screen);
    }

    public void attachCamera(FrameSource source) {
        camera = source;
    }

    public HidDevice usb(String name) {
        return requireNonNull(usbDevices.get(name));
    }

    public Framebuffer screen(String name) {
        return requireNonNull(screens.get(name));
    }

    public FrameSource camera() {
        return requireNonNull(camera);
    }

    public Faults faults() {
        return faults;
    }

    @Override
    public OutputPin outputPin(int pin, boolean initiallyHigh) {
        SimulatedPin line = claim(pin);
        line.drive(initiallyHigh);
        return line::drive;
    }

    @Override
    public InputPin inputPin(int pin, Pull pull, Edge counted) {
        return claim(pin).asInput(pull, counted);
    }

    private synchronized SimulatedPin claim(int pin) {
        if (claimed.get(pin)) {
            throw new BusException("GPIO " + pin + " is already in use.");
        }
        claimed.set(pin);
        return pin(pin);
    }

    @Override
    public SpiDevice spi(int bus, int chipSelect, int clockHz, SpiMode mode) {
        SpiChip chip = spiChips.get(List.of(bus, chipSelect));
        if (chip != null && chip.mode() != mode) {
            throw new IllegalStateException("SPI " + bus + "." + chipSelect + ": the chip takes " + chip.mode());
        }
        return (sent, received, frameBytes, frameCount) -> {
            if (faults.active(Fault.TRANSFER_FAILED)) {
                throw new BusException("A transfer on SPI " + bus + "." + chipSelect + " failed.");
            }
            Arrays.fill(received, 0, frameBytes * frameCount, (byte) 0xFF);
            for (int frame = 0; chip != null && frame < frameCount; frame++) {
                chip.exchange(sent, received, frame * frameBytes, frameBytes, clockHz);
            }
            ticker.sleepNanos(8_000_000_000L * frameBytes * frameCount / clockHz);
        };
    }

    @Override
    public I2cDevice i2c(int bus, int address) {
        I2cChip attached = i2cChips.get(List.of(bus, address));
        return new I2cDevice() {
            private final byte[] pointer = new byte[1];

            @Override
            public void write(byte[] bytes) {
                addressed(bytes.length).write(bytes);
            }

            @Override
            public void readRegister(int register, byte[] bytes) {
                pointer[0] = (byte) register;
                write(pointer);
                addressed(bytes.length).read(bytes);
            }

            private I2cChip addressed(int bytes) {
                if (attached == null || !attached.acknowledges() || faults.active(Fault.TRANSFER_FAILED)) {
                    throw new BusException(String.format(
                            "No chip answers at 0x%02X on I2C bus %d. Check its power, SDA, SCL and ADDR.",
                            address, bus));
                }
                ticker.sleepNanos((bytes + 1) * I2C_BYTE_NANOS);
                return attached;
            }
        };
    }

    @Override
    public SimulatedTicker ticker() {
        return ticker;
    }

    @Override
    public Wakeup wakeup(String name, Runnable task) {
        return new SimulatedWakeup(ticker, task);
    }

    /** Outputs stay as they were driven, as on a Pi. */
    @Override
    public synchronized void close() {
        claimed.clear();
    }
}
