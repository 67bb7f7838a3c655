package org.specklet.simulator.chips;

import java.util.List;
import org.specklet.core.bus.AdcHookup;
import org.specklet.core.bus.Board;
import org.specklet.simulator.Fault;
import org.specklet.simulator.Faults;
import org.specklet.simulator.SimulatedBoard;
import org.specklet.simulator.SpiChip;

/** The MCP3008 (DS21295) and MCP3208 (DS21298) at 3.3 V, by the timing diagram that they share. */
public final class Mcp3x08Model implements SpiChip {
    /** The start bit, SGL/DIFF, and D2 to D0. */
    private static final int COMMAND_BITS = 5;
    /** The sample capacitor leaks if a conversion takes longer than 1.2 ms. */
    private static final int MIN_CLOCK_HZ = 10_000;

    private final int bits;
    private final int maxClockHz;
    private final double referenceVolts;
    private final List<AnalogLine> inputs;
    private final Faults faults;
    private final int[] codes = new int[8];

    /** {@code bits} is 10 for an MCP3008 and 12 for an MCP3208. */
    public Mcp3x08Model(int bits, double referenceVolts, List<AnalogLine> inputs, Faults faults) {
        this.bits = bits;
        this.maxClockHz = bits == 10 ? 1_350_000 : 1_000_000;
        this.referenceVolts = referenceVolts;
        this.inputs = List.copyOf(inputs);
        this.faults = faults;
    }

    /** Puts an MCP3008 on a board, with a line on each of its inputs. */
    public static void attach3008(SimulatedBoard board, AdcHookup hookup, List<AnalogLine> inputs) {
        board.attachSpi(
                hookup.bus(), hookup.port(), new Mcp3x08Model(10, hookup.fullScaleVolts(), inputs, board.faults()));
    }

    /** Puts an MCP3208 on a board, with a line on each of its inputs. */
    public static void attach3208(SimulatedBoard board, AdcHookup hookup, List<AnalogLine> inputs) {
        board.attachSpi(
                hookup.bus(), hookup.port(), new Mcp3x08Model(12, hookup.fullScaleVolts(), inputs, board.faults()));
    }

    @Override
    public Board.SpiMode mode() {
        return Board.SpiMode.MODE_0;
    }

    @Override
    public void exchange(byte[] sent, byte[] received, int offset, int length, int clockHz) {
        if (clockHz > maxClockHz || clockHz < MIN_CLOCK_HZ || length > Integer.BYTES) {
            throw new IllegalStateException("MCP3x08: " + length + " bytes at " + clockHz + " Hz");
        }
        long in = 0;
        for (int i = 0; i < length; i++) {
            in = in << 8 | (sent[offset + i] & 0xFF);
        }
        // Leading zeros are ignored. After the command come a clock to end sampling, a null bit and the result.
        int afterCommand = Long.SIZE - Long.numberOfLeadingZeros(in) - COMMAND_BITS;
        int afterResult = afterCommand - 2 - bits;
        if (afterResult < 0) {
            throw new IllegalStateException("MCP3x08: chip select rose before the conversion ended");
        }
        int command = (int) (in >> afterCommand);
        if ((command & 0b1000) == 0) {
            throw new IllegalStateException("MCP3x08: a differential read of single-ended photodiodes");
        }
        if (faults.active(Fault.ADC_UNPLUGGED)) {
            return;
        }
        // DOUT floats, and so reads high, until the null bit.
        long out = (-1L << (bits + 1) | convert(command & 0b111)) << afterResult;
        for (int i = 0; i < length; i++) {
            received[offset + i] = (byte) (out >> (8 * (length - 1 - i)));
        }
    }

    private int convert(int channel) {
        if (!faults.active(Fault.ADC_STUCK)) {
            int code = (int) (inputs.get(channel).volts() / referenceVolts * (1 << bits) + 0.5);
            codes[channel] = Math.max(0, Math.min((1 << bits) - 1, code));
        }
        return codes[channel];
    }
}
