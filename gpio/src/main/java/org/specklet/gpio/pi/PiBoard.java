package org.specklet.gpio.pi;

import com.pi4j.Pi4J;
import com.pi4j.boardinfo.definition.BoardModel;
import com.pi4j.boardinfo.util.BoardInfoHelper;
import com.pi4j.context.Context;
import com.pi4j.io.gpio.digital.DigitalOutput;
import com.pi4j.io.gpio.digital.DigitalState;
import com.pi4j.io.i2c.I2C;
import com.pi4j.library.gpiod.internal.GpioDContext;
import com.pi4j.library.gpiod.internal.GpioLine;
import com.pi4j.plugin.gpiod.provider.gpio.digital.GpioDDigitalOutputProvider;
import com.pi4j.plugin.linuxfs.provider.i2c.LinuxFsI2CProvider;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.I2cDevice;
import org.specklet.core.bus.InputPin;
import org.specklet.core.bus.OutputPin;
import org.specklet.core.bus.SpiDevice;
import org.specklet.core.bus.SystemTicker;
import org.specklet.core.bus.SystemWakeup;
import org.specklet.core.bus.Ticker;
import org.specklet.core.bus.Wakeup;
import org.tinylog.Logger;

/** A Raspberry Pi's header: GPIO and I2C through Pi4J's providers, which need no root, and SPI through {@link Spidev}. */
public final class PiBoard implements Board {
    private final Context pi4j;
    private final Ticker ticker = new SystemTicker();
    private final List<WatchedPin> inputs = new ArrayList<>();
    private final List<Spidev> spiDevices = new ArrayList<>();

    private PiBoard(Context pi4j) {
        this.pi4j = pi4j;
    }

    public static Board open() {
        if (!System.getProperty("os.arch").matches("aarch64|arm")) {
            throw new BusException(
                    "This machine is not a Raspberry Pi. Add a [simulator] table to the config to run here.");
        }
        return guarded(
                "The GPIO chip cannot be opened. Check that this is a Raspberry Pi, and that this user is in the group gpio.",
                () -> {
                    // Pi4J knows boards by a list of revisions, and would refuse GPIO on any that came after its
                    // release.
                    if (!BoardInfoHelper.runningOnRaspberryPi()) {
                        admitUnknownRevision();
                    }
                    // Named providers only: detection would fall back on others without a word.
                    return new PiBoard(Pi4J.newContextBuilder()
                            .add(GpioDDigitalOutputProvider.newInstance(), LinuxFsI2CProvider.newInstance())
                            .build());
                });
    }

    /** Pi4J 2.8 has no setter. The model named does not matter, since the GPIO chip is found by its label. */
    static void admitUnknownRevision() {
        try {
            Field model = BoardInfoHelper.current().getClass().getDeclaredField("boardModel");
            model.setAccessible(true);
            model.set(BoardInfoHelper.current(), BoardModel.MODEL_5_B);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Pi4J does not know this board's revision", e);
        }
    }

    @Override
    public OutputPin outputPin(int pin, boolean initiallyHigh) {
        GpioLine line = guarded(unclaimable(pin), () -> {
            pi4j.create(DigitalOutput.newConfigBuilder(pi4j)
                    .id("specklet-" + pin)
                    .address(pin)
                    .initial(DigitalState.getState(initiallyHigh))
                    .provider(GpioDDigitalOutputProvider.ID));
            return GpioDContext.getInstance().getOrOpenLine(pin);
        });
        // Straight to the provider's line, since its own setter allocates an event for each change.
        return high -> {
            try {
                line.setValue(high ? 1 : 0);
            } catch (RuntimeException e) {
                throw new BusException("GPIO " + pin + " cannot be driven.", e);
            }
        };
    }

    @Override
    public InputPin inputPin(int pin, Pull pull, Edge counted) {
        GpioDContext chip = GpioDContext.getInstance();
        WatchedPin input = guarded(
                unclaimable(pin),
                () -> new WatchedPin(pin, chip.getOrOpenLine(pin), chip.openLineEvent(), pull, counted));
        inputs.add(input);
        return input;
    }

    private static String unclaimable(int pin) {
        return "GPIO " + pin
                + " cannot be claimed. Check that no other program or overlay uses it, and that this user is in the group gpio.";
    }

    @Override
    public SpiDevice spi(int bus, int chipSelect, int clockHz, SpiMode mode) {
        Spidev device = new Spidev("/dev/spidev" + bus + "." + chipSelect, clockHz, mode);
        spiDevices.add(device);
        return device;
    }

    @Override
    public I2cDevice i2c(int bus, int address) {
        return new I2cPort(
                guarded(
                        "I2C bus " + bus
                                + " cannot be opened. Enable it with raspi-config, and check that this user is in the group i2c.",
                        () -> pi4j.create(I2C.newConfigBuilder(pi4j)
                                .id("i2c-" + bus + "-" + address)
                                .bus(bus)
                                .device(address)
                                .provider(LinuxFsI2CProvider.ID))),
                String.format(
                        "No chip answers at 0x%02X on I2C bus %d. Check its power, SDA, SCL and ADDR.", address, bus));
    }

    @Override
    public Ticker ticker() {
        return ticker;
    }

    @Override
    public Wakeup wakeup(String name, Runnable task) {
        return new SystemWakeup(name, task);
    }

    @Override
    public void close() {
        inputs.forEach(WatchedPin::close);
        spiDevices.forEach(Spidev::close);
        pi4j.shutdown();
    }

    private static <T> T guarded(String failure, Supplier<T> open) {
        try {
            return open.get();
        } catch (RuntimeException | LinkageError e) {
            Logger.debug(e);
            throw new BusException(failure + " (" + e.getMessage() + ")", e);
        }
    }
}
