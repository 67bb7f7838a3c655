package org.specklet.simulator.chips;

import java.util.List;
import org.specklet.core.bus.AdcHookup;
import org.specklet.core.bus.Ticker;
import org.specklet.simulator.Fault;
import org.specklet.simulator.Faults;
import org.specklet.simulator.I2cChip;
import org.specklet.simulator.SimulatedBoard;

/** The ADS1115 (SBAS444) in single-shot mode, with its oscillator 5% slow, which the datasheet allows. */
public final class Ads1115Model implements I2cChip {
    private static final int RESET_CONFIG = 0x8583;
    private static final int OS = 0x8000;
    private static final int MODE_SINGLE_SHOT = 0x0100;
    private static final double[] FULL_SCALE_VOLTS = {6.144, 4.096, 2.048, 1.024, 0.512, 0.256, 0.256, 0.256};
    private static final int[] SAMPLES_PER_SECOND = {8, 16, 32, 64, 128, 250, 475, 860};
    private static final long WAKE_NANOS = 25_000;

    private final List<AnalogLine> inputs;
    private final Ticker ticker;
    private final Faults faults;
    private final int[] codes = new int[4];
    private int pointer;
    private int config = RESET_CONFIG;
    private int conversion;
    private int converting;
    private long doneNanos;

    public Ads1115Model(List<AnalogLine> inputs, Ticker ticker, Faults faults) {
        this.inputs = List.copyOf(inputs);
        this.ticker = ticker;
        this.faults = faults;
    }

    /** Puts the chip on a board, with a line on each of its inputs. */
    public static void attach(SimulatedBoard board, AdcHookup hookup, List<AnalogLine> inputs) {
        board.attachI2c(hookup.bus(), hookup.port(), new Ads1115Model(inputs, board.ticker(), board.faults()));
    }

    @Override
    public boolean acknowledges() {
        return !faults.active(Fault.ADC_UNPLUGGED);
    }

    @Override
    public void write(byte[] bytes) {
        if ((bytes.length != 1 && bytes.length != 3) || (bytes[0] & 0xFC) != 0) {
            throw new IllegalStateException("ADS1115: a write is a pointer from 0 to 3, and perhaps one word");
        }
        pointer = bytes[0];
        if (bytes.length == 3) {
            if (pointer != 1) {
                throw new IllegalStateException("ADS1115: a write to register " + pointer);
            }
            configure((bytes[1] & 0xFF) << 8 | (bytes[2] & 0xFF));
        }
    }

    private void configure(int word) {
        int mux = word >> 12 & 0b111;
        if ((word & MODE_SINGLE_SHOT) == 0 || mux < 0b100) {
            throw new IllegalStateException("ADS1115: continuous or differential mode, on single-ended photodiodes");
        }
        boolean starts = (word & OS) != 0 && isIdle();
        config = (word & ~OS) | (starts ? 0 : config & OS);
        if (starts) {
            int channel = mux & 0b11;
            if (!faults.active(Fault.ADC_STUCK)) {
                double share = inputs.get(channel).volts() / FULL_SCALE_VOLTS[word >> 9 & 0b111];
                codes[channel] = (int) Math.min(0x7FFF, Math.round(share * 0x8000));
            }
            converting = codes[channel];
            doneNanos = ticker.nanos() + WAKE_NANOS + 1_050_000_000L / SAMPLES_PER_SECOND[word >> 5 & 0b111];
        }
    }

    private boolean isIdle() {
        if ((config & OS) == 0 && ticker.nanos() - doneNanos >= 0) {
            config |= OS;
            conversion = converting;
        }
        return (config & OS) != 0;
    }

    @Override
    public void read(byte[] bytes) {
        if (bytes.length != 2 || pointer > 1) {
            throw new IllegalStateException("ADS1115: a read of " + bytes.length + " bytes from register " + pointer);
        }
        isIdle();
        int word = pointer == 0 ? conversion : config;
        bytes[0] = (byte) (word >> 8);
        bytes[1] = (byte) word;
    }
}
