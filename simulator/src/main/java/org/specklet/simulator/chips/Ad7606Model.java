package org.specklet.simulator.chips;

import java.util.List;
import org.specklet.core.bus.AdcHookup;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.Ticker;
import org.specklet.simulator.Fault;
import org.specklet.simulator.Faults;
import org.specklet.simulator.SimulatedBoard;
import org.specklet.simulator.SpiChip;

/** The AD7606 in serial mode, with RANGE low for ±5 V, no oversampling, and VDRIVE at 3.3 V. */
public final class Ad7606Model implements SpiChip {
    private static final int CHANNELS = 8;
    private static final double RANGE_VOLTS = 5;
    private static final long CONVERSION_NANOS = 4_150;

    /** The limit for a VDRIVE above 2.7 V, which a Pi's 3.3 V always is. */
    private static final int MAX_CLOCK_HZ = 14_500_000;

    private final List<AnalogLine> inputs;
    private final Ticker ticker;
    private final Faults faults;
    private final short[] codes = new short[CHANNELS];

    private boolean wasReset;
    private boolean inReset;
    private long doneNanos;

    private Ad7606Model(List<AnalogLine> inputs, Ticker ticker, Faults faults) {
        this.inputs = List.copyOf(inputs);
        this.ticker = ticker;
        this.faults = faults;
        this.doneNanos = ticker.nanos();
    }

    /** Puts the chip on a board, with a line on each of its inputs. */
    public static void attach(SimulatedBoard board, AdcHookup hookup, List<AnalogLine> inputs) {
        Ad7606Model chip = new Ad7606Model(inputs, board.ticker(), board.faults());
        board.attachSpi(hookup.bus(), hookup.port(), chip);
        board.pin(hookup.pin(AdcHookup.ControlPin.RESET)).onChange(chip::resetChanged);
        board.pin(hookup.pin(AdcHookup.ControlPin.CONVERT)).onChange(chip::convertChanged);
        board.pin(hookup.pin(AdcHookup.ControlPin.BUSY)).follow(() -> chip.isUnplugged() || chip.isBusy());
    }

    /** An unplugged chip loses power, and so its reset. */
    private boolean isUnplugged() {
        boolean unplugged = faults.active(Fault.ADC_UNPLUGGED);
        wasReset &= !unplugged;
        return unplugged;
    }

    private boolean isBusy() {
        return ticker.nanos() - doneNanos < 0;
    }

    private void resetChanged(boolean high) {
        inReset = high;
        wasReset |= high;
    }

    /** All channels are sampled on the rising edge. */
    private void convertChanged(boolean high) {
        if (!high || isUnplugged()) {
            return;
        }
        if (!wasReset || inReset || isBusy()) {
            throw new IllegalStateException("AD7606: CONVST before a reset, during one, or while BUSY");
        }
        doneNanos = ticker.nanos() + CONVERSION_NANOS;
        for (int channel = 0; channel < CHANNELS && !faults.active(Fault.ADC_STUCK); channel++) {
            long code = Math.round(inputs.get(channel).volts() / RANGE_VOLTS * -Short.MIN_VALUE);
            codes[channel] = (short) Math.max(Short.MIN_VALUE, Math.min(Short.MAX_VALUE, code));
        }
    }

    /** Each bit comes out on a rising edge, and is valid on the falling one. */
    @Override
    public Board.SpiMode mode() {
        return Board.SpiMode.MODE_2;
    }

    @Override
    public void exchange(byte[] sent, byte[] received, int offset, int length, int clockHz) {
        if (clockHz > MAX_CLOCK_HZ || length > Short.BYTES * CHANNELS) {
            throw new IllegalStateException("AD7606: " + length + " bytes at " + clockHz + " Hz");
        }
        if (isBusy()) {
            throw new IllegalStateException("AD7606: a read while BUSY, which gives the conversion before");
        }
        for (int i = 0; i < length && !isUnplugged(); i++) {
            received[offset + i] = (byte) (codes[i / Short.BYTES] >> (i % Short.BYTES == 0 ? Byte.SIZE : 0));
        }
    }
}
