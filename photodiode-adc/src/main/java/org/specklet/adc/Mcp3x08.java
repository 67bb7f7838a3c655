package org.specklet.adc;

import java.util.List;
import java.util.Set;
import org.specklet.core.bus.AdcHookup;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.SpiDevice;

/** Microchip's 8-channel SPI converters. A whole scan, oversampling included, is one batch of frames. */
public final class Mcp3x08 implements Adc {
    private static final int CHANNELS = 8;
    private static final int USUAL_CLOCK_HZ = 1_000_000;
    private static final double MAX_SUPPLY_VOLTS = 5.5;

    public static final AdcNeeds MCP3008_NEEDS =
            new AdcNeeds(CHANNELS, 1_350_000, USUAL_CLOCK_HZ, MAX_SUPPLY_VOLTS, Set.of());
    public static final AdcNeeds MCP3208_NEEDS =
            new AdcNeeds(CHANNELS, 1_000_000, USUAL_CLOCK_HZ, MAX_SUPPLY_VOLTS, Set.of());
    private static final int FRAME_BYTES = 3;

    // A command is a start bit, a bit for single-ended inputs, and three for the channel.
    private static final int START = 1 << 4;
    private static final int SINGLE_ENDED = 1 << 3;

    /** A sampling clock and the null bit lie between the command and the result, which ends the frame. */
    private static final int CLOCKS_BEFORE_RESULT = 2;

    private final Model model;
    private final SpiDevice spi;
    private final String name;
    private final int channels;
    private final int samples;
    private final byte[] sent;
    private final byte[] received;

    /** The two chips differ in resolution alone. */
    public enum Model {
        MCP3008(10),
        MCP3208(12);

        private final int bits;

        Model(int bits) {
            this.bits = bits;
        }
    }

    public static Adc mcp3008(Board board, AdcHookup hookup) {
        return open(Model.MCP3008, board, hookup);
    }

    public static Adc mcp3208(Board board, AdcHookup hookup) {
        return open(Model.MCP3208, board, hookup);
    }

    private static Adc open(Model model, Board board, AdcHookup hookup) {
        SpiDevice spi = board.spi(hookup.bus(), hookup.port(), hookup.clockHz(), Board.SpiMode.MODE_0);
        return new Mcp3x08(model, spi, hookup.place(), hookup.channels(), hookup.samples());
    }

    /** Reads {@code inputs} in order, each as the mean of {@code samples} conversions. */
    public Mcp3x08(Model model, SpiDevice spi, String place, List<Integer> inputs, int samples) {
        this.model = model;
        this.spi = spi;
        this.name = model + " on " + place;
        this.channels = inputs.size();
        this.samples = samples;
        this.sent = new byte[FRAME_BYTES * channels * samples];
        this.received = new byte[sent.length];
        for (int frame = 0; frame < channels * samples; frame++) {
            int input = inputs.get(frame % channels);
            int command = (START | SINGLE_ENDED | input) << (CLOCKS_BEFORE_RESULT + model.bits);
            sent[FRAME_BYTES * frame] = (byte) (command >> 16);
            sent[FRAME_BYTES * frame + 1] = (byte) (command >> 8);
        }
    }

    @Override
    public int channels() {
        return channels;
    }

    @Override
    public void scan(float[] shares, int offset) {
        spi.transfer(sent, received, FRAME_BYTES, channels * samples);
        for (int channel = 0; channel < channels; channel++) {
            int sum = 0;
            for (int sample = 0; sample < samples; sample++) {
                sum += code(sample * channels + channel);
            }
            shares[offset + channel] = (float) sum / (samples << model.bits);
        }
    }

    private int code(int frame) {
        int word = (received[FRAME_BYTES * frame + 1] & 0xFF) << 8 | (received[FRAME_BYTES * frame + 2] & 0xFF);
        if ((word >> model.bits & 1) != 0) {
            throw new BusException("The " + name + " does not answer. Check its power, and the DOUT and CS wires.");
        }
        return word & ((1 << model.bits) - 1);
    }

    @Override
    public String name() {
        return name;
    }
}
