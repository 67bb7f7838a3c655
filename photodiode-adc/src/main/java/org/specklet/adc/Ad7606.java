package org.specklet.adc;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.EnumSet;
import org.specklet.core.bus.AdcHookup;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.InputPin;
import org.specklet.core.bus.OutputPin;
import org.specklet.core.bus.SpiDevice;
import org.specklet.core.bus.Ticker;

/**
 * Analog Devices' converter of eight channels at once, in serial mode with RANGE low. A scan is one pulse and one
 * transfer. It waits for BUSY, so the oversampling pins may be strapped to any ratio.
 */
public final class Ad7606 implements Adc {
    private static final int CHANNELS = 8;
    private static final double RANGE_VOLTS = 5;

    public static final AdcNeeds NEEDS =
            new AdcNeeds(CHANNELS, 14_500_000, 12_000_000, RANGE_VOLTS, EnumSet.allOf(AdcHookup.ControlPin.class));

    private static final long RESET_NANOS = 1_000;
    private static final long CONVERSION_NANOS = 4_200;

    /** Outlasts the 315 µs that oversampling by 64 takes. */
    private static final int MAX_WAITS = 100;

    private final SpiDevice spi;
    private final OutputPin convert;
    private final OutputPin reset;
    private final InputPin busy;
    private final Ticker ticker;
    private final String name;
    private final int[] inputs;
    private final int samples;
    private final float fullScaleCodes;
    private final byte[] sent = new byte[Short.BYTES * CHANNELS];
    private final ByteBuffer received = ByteBuffer.allocate(sent.length);

    /** False at first and after a failure, since the chip needs a reset whenever it has lost power. */
    private boolean ready;

    public Ad7606(Board board, AdcHookup hookup) {
        this.spi = board.spi(hookup.bus(), hookup.port(), hookup.clockHz(), Board.SpiMode.MODE_2);
        this.convert = board.outputPin(hookup.pin(AdcHookup.ControlPin.CONVERT), false);
        this.reset = board.outputPin(hookup.pin(AdcHookup.ControlPin.RESET), false);
        // Pulled up, so that a missing chip looks busy for ever.
        this.busy = board.inputPin(hookup.pin(AdcHookup.ControlPin.BUSY), Board.Pull.UP, Board.Edge.NONE);
        this.ticker = board.ticker();
        this.name = "AD7606 on " + hookup.place();
        this.inputs = hookup.channels().stream().mapToInt(Integer::intValue).toArray();
        this.samples = hookup.samples();
        this.fullScaleCodes = (float) (hookup.fullScaleVolts() / RANGE_VOLTS * -Short.MIN_VALUE);
    }

    @Override
    public int channels() {
        return inputs.length;
    }

    @Override
    public void scan(float[] shares, int offset) {
        if (!ready) {
            reset.set(true);
            ticker.sleepNanos(RESET_NANOS);
            reset.set(false);
        }
        ready = false;
        Arrays.fill(shares, offset, offset + inputs.length, 0);
        for (int sample = 0; sample < samples; sample++) {
            convertAll();
            for (int channel = 0; channel < inputs.length; channel++) {
                shares[offset + channel] +=
                        Math.min(1, received.getShort(Short.BYTES * inputs[channel]) / fullScaleCodes) / samples;
            }
        }
        ready = true;
    }

    private void convertAll() {
        convert.set(true);
        convert.set(false);
        awaitConversion();
        spi.transfer(sent, received.array(), sent.length, 1);
        if (received.getLong(0) == -1 && received.getLong(Long.BYTES) == -1) {
            throw new BusException(
                    "The " + name + " does not answer. Check the DOUTA and CS wires, and that PAR/SER is high.");
        }
    }

    private void awaitConversion() {
        for (int waits = 0; waits < MAX_WAITS; waits++) {
            ticker.sleepNanos(CONVERSION_NANOS);
            if (!busy.isHigh()) {
                return;
            }
        }
        throw new BusException(
                "The " + name + " never finishes a conversion. Check its 5 V, VDRIVE and the BUSY wire.");
    }

    @Override
    public String name() {
        return name;
    }
}
