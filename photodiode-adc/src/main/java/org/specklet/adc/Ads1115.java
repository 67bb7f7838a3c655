package org.specklet.adc;

import java.util.List;
import org.specklet.core.bus.AdcHookup;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.I2cDevice;
import org.specklet.core.bus.Ticker;

/** TI's 4-channel I2C converter, in single-shot mode: continuous mode gives stale data after a channel change. */
public final class Ads1115 implements Adc {
    public static final AdcNeeds NEEDS = AdcNeeds.onI2c(4, 5.5);
    /** The amplifier's full scales, by their PGA code. */
    private static final List<Double> RANGES_VOLTS = List.of(6.144, 4.096, 2.048, 1.024, 0.512, 0.256);

    private static final int CONVERSION = 0;
    private static final int CONFIG = 1;
    /** Starts a conversion when written; reads 1 once it is done. */
    private static final int IDLE = 1 << 15;

    // The other fields of the config register.
    private static final int MUX_SHIFT = 12;
    private static final int MUX_SINGLE_ENDED = 0b100;
    private static final int PGA_SHIFT = 9;
    private static final int MODE_SINGLE_SHOT = 1 << 8;
    private static final int RATE_860_PER_SECOND = 0b111 << 5;
    private static final int COMPARATOR_OFF = 0b11;

    private static final long CONVERSION_NANOS = 1_190_000;
    private static final long POLL_NANOS = 50_000;
    private static final int MAX_POLLS = 20;

    private final I2cDevice i2c;
    private final Ticker ticker;
    private final String name;
    private final int[] configs;
    private final int samples;
    private final float fullScaleCodes;
    private final byte[] command = {CONFIG, 0, 0};
    private final byte[] word = new byte[2];

    /** Uses the narrowest range that holds the hookup's full scale. */
    public Ads1115(Board board, AdcHookup hookup) {
        double fullScaleVolts = hookup.fullScaleVolts();
        int pga = (int) RANGES_VOLTS.stream()
                        .filter(range -> range >= fullScaleVolts)
                        .count()
                - 1;
        this.i2c = board.i2c(hookup.bus(), hookup.port());
        this.ticker = board.ticker();
        this.name = "ADS1115 on " + hookup.place();
        this.samples = hookup.samples();
        this.fullScaleCodes = (float) (fullScaleVolts / RANGES_VOLTS.get(pga) * -Short.MIN_VALUE);
        this.configs = hookup.channels().stream()
                .mapToInt(input -> IDLE
                        | (MUX_SINGLE_ENDED | input) << MUX_SHIFT
                        | pga << PGA_SHIFT
                        | MODE_SINGLE_SHOT
                        | RATE_860_PER_SECOND
                        | COMPARATOR_OFF)
                .toArray();
    }

    @Override
    public int channels() {
        return configs.length;
    }

    @Override
    public void scan(float[] shares, int offset) {
        for (int channel = 0; channel < configs.length; channel++) {
            int sum = 0;
            for (int sample = 0; sample < samples; sample++) {
                sum += convert(configs[channel]);
            }
            shares[offset + channel] = Math.min(1, sum / fullScaleCodes / samples);
        }
    }

    private short convert(int config) {
        command[1] = (byte) (config >> 8);
        command[2] = (byte) config;
        i2c.write(command);
        ticker.sleepNanos(CONVERSION_NANOS);
        for (int poll = 0; poll < MAX_POLLS; poll++) {
            int status = read(CONFIG);
            if ((status | IDLE) != config) {
                throw new BusException("The " + name + " does not keep its settings. Check its power, and that no"
                        + " other chip has its address.");
            }
            if ((status & IDLE) != 0) {
                return (short) read(CONVERSION);
            }
            ticker.sleepNanos(POLL_NANOS);
        }
        throw new BusException("The " + name + " never finishes a conversion. Check its power.");
    }

    private int read(int register) {
        i2c.readRegister(register, word);
        return (word[0] & 0xFF) << 8 | (word[1] & 0xFF);
    }

    @Override
    public String name() {
        return name;
    }
}
