package org.specklet.core.bench;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.Reason;
import org.specklet.core.bus.BusException;

/** Reads the detectors, and turns raw shares of full scale into readings: dark level off, gain on. */
final class Photometer {
    /** An ADC's last codes count as clipped too, since an amplifier flattens just below its rail. */
    private static final float CLIPPED = 0.998f;

    private static final int DARK_SAMPLES = 1 << 16;
    private static final int MIN_DARK_FRAMES = 4;
    private static final int MAX_DARK_FRAMES = 32;
    /** Light counts from this share of full scale, or from this many times the dark noise if that is more. */
    private static final float MIN_LIGHT = 0.001f;

    private static final float LIGHT_SIGMAS = 4;

    private final Detector detector;
    private final @Nullable Comparators comparators;
    private final @Nullable Selector selector;
    private final float[] gains;
    private final float[] raw;
    private final float[] dark;
    private float selectorDark;
    private float darkNoise;
    private boolean hadDarkNoise;

    Photometer(BenchParts parts, float[] gains) {
        this.detector = parts.detector();
        this.comparators = parts.comparators();
        this.selector = parts.selector();
        this.gains = gains.clone();
        this.raw = new float[detector.modes()];
        this.dark = new float[raw.length];
    }

    /** Call with the laser off. Returns the number of scans that it took. */
    int measureDark() {
        int frames = Math.max(MIN_DARK_FRAMES, Math.min(MAX_DARK_FRAMES, DARK_SAMPLES / raw.length));
        double squares = 0;
        Arrays.fill(dark, 0);
        selectorDark = 0;
        for (int frame = 1; frame <= frames; frame++) {
            scan();
            for (int mode = 0; mode < raw.length; mode++) {
                float step = raw[mode] - dark[mode];
                dark[mode] += step / frame;
                squares += step * (raw[mode] - dark[mode]);
            }
            selectorDark += selector == null ? 0 : scanSelector() / frames;
        }
        darkNoise = (float) Math.sqrt(Math.max(0, squares) / raw.length / (frames - 1));
        hadDarkNoise |= darkNoise > 0;
        return frames;
    }

    /** Takes the frame that the methods by mode describe. */
    void scan() {
        try {
            detector.read(raw);
        } catch (BusException e) {
            throw fault(e);
        }
    }

    float reading(int mode) {
        return clipped(mode) ? saturationLevel(mode) : light(mode) * gain(mode);
    }

    float light(int mode) {
        return raw[mode] - dark[mode];
    }

    boolean clipped(int mode) {
        return isClipped(raw[mode]);
    }

    static boolean isClipped(float share) {
        return share >= CLIPPED;
    }

    /** Whether the mean of {@code count} values of {@link #light} stands clear of the dark. */
    boolean isLit(double meanLight, int count) {
        return meanLight > Math.max(MIN_LIGHT, LIGHT_SIGMAS * darkNoise / Math.sqrt(count));
    }

    /** Also true if it once had, since a detector that is stuck has none. */
    boolean hasDarkNoise() {
        return hadDarkNoise;
    }

    float saturationLevel(int mode) {
        return (1 - dark[mode]) * gain(mode);
    }

    float darkLevel(int mode) {
        return dark[mode];
    }

    /** Undoes {@link #reading}. */
    float share(int mode, float reading) {
        return reading / gain(mode) + dark[mode];
    }

    float scanSelector() {
        try {
            return requireNonNull(selector).read();
        } catch (BusException e) {
            throw fault(e);
        }
    }

    float selectorLight(float share) {
        return share - selectorDark;
    }

    float selectorReading(float share) {
        return selectorLight(share) * requireNonNull(selector).fullScale();
    }

    /** Refuses a reference that lies where its comparator no longer compares. */
    void requireInRange(ComparatorReference reference) {
        if (comparators != null && reference.volts() > comparators.maxReferenceVolts(reference.comparator())) {
            throw new BenchFault(
                    Reason.COMPARATOR_REFERENCE,
                    "The model sets " + reference + ", which is too near that chip's supply for it to"
                            + " compare. Power it from 5 V and set detector.comparator.supply_volts = 5, or dim the light and"
                            + " train again.");
        }
    }

    boolean isAbove(int comparator) {
        if (comparators == null) {
            throw new InputException(
                    "The model reads hardware comparators. Add [[detector.comparator]] tables to the config.");
        }
        try {
            return comparators.isAbove(comparator);
        } catch (BusException e) {
            throw fault(e);
        }
    }

    private float gain(int mode) {
        return gains.length == 0 ? 1 : gains[mode];
    }

    private static BenchFault fault(BusException cause) {
        return new BenchFault(Reason.DETECTOR_FAULT, String.valueOf(cause.getMessage()), cause);
    }
}
