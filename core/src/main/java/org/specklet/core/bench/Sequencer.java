package org.specklet.core.bench;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.Reason;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.Ticker;
import org.specklet.core.pattern.Pattern;

/** Steps the modulator, and the selector beside it, through a sequence. It loads them only when the sequence changes. */
final class Sequencer {
    /** Bounds the memory of a sequence on a modulator that could hold any number of patterns. */
    private static final int MAX_ENTRIES = 1024;

    private final BenchSpec spec;
    private final Modulator modulator;
    private final @Nullable Selector selector;
    private final Illumination illumination;
    private final Ticker ticker;
    private final long settleNanos;
    private final byte[] candidate;
    private byte[][] entries = new byte[0][];
    private int loadedEntries;
    private boolean changed;
    private @Nullable List<Stage> routedStages;
    private int routedFrom;
    private boolean routing;

    Sequencer(BenchSpec spec, BenchParts parts, Illumination illumination, long settleNanos) {
        this.illumination = illumination;
        this.spec = spec;
        this.modulator = parts.modulator();
        this.selector = parts.selector();
        this.ticker = parts.ticker();
        this.settleNanos = settleNanos;
        this.candidate = new byte[spec.inputs()];
    }

    int capacity(boolean routed) {
        int capacity = modulator.showsAnyPattern() ? Math.min(modulator.capacity(), MAX_ENTRIES) : modulator.capacity();
        return routed && selector != null ? Math.min(capacity, selector.capacity()) : capacity;
    }

    /** Sets one entry of the next sequence. Entries are set in order, from 0. */
    void put(int index, @Nullable Pattern input, Pattern mask) {
        if (mask.size() != candidate.length || (input != null && input.size() != candidate.length)) {
            throw new IllegalArgumentException("the bench shows patterns of " + candidate.length + " values");
        }
        if (index == entries.length) {
            entries = Arrays.copyOf(entries, 2 * index + 1);
            for (int entry = index; entry < entries.length; entry++) {
                entries[entry] = new byte[candidate.length];
            }
        }
        spec.fields(input, mask, candidate);
        if (!Arrays.equals(candidate, entries[index])) {
            System.arraycopy(candidate, 0, entries[index], 0, candidate.length);
            changed = true;
        }
    }

    byte[] fields(int index) {
        return entries[index];
    }

    /** Readies the first {@code count} entries, with the selector idle. */
    void begin(int count) {
        routing = false;
        if (changed || count != loadedEntries) {
            try {
                modulator.load(entries, count);
            } catch (BusException e) {
                throw fault(e);
            }
            loadedEntries = count;
            changed = false;
        }
    }

    /** Readies the entries, each with the routing of its stage. */
    @SuppressWarnings("ReferenceEquality") // A plan's list never changes, and comparing its stages would allocate.
    void beginRouted(List<Stage> stages, int from, int count) {
        if (selector == null) {
            throw new InputException("The model routes light with an analog selector, and this bench has none.");
        }
        begin(count);
        routing = true;
        if (stages != routedStages || from != routedFrom) {
            try {
                selector.load(stages, from, count);
            } catch (BusException e) {
                throw fault(e);
            }
            routedStages = stages;
            routedFrom = from;
        }
    }

    /** Returns once the light has settled. */
    void show(int index) {
        illumination.keepLit();
        try {
            modulator.show(index);
            if (routing && selector != null) {
                selector.show(index);
            }
        } catch (BusException e) {
            throw fault(e);
        }
        ticker.sleepNanos(settleNanos);
    }

    void confirm() {
        try {
            modulator.confirm();
            if (routing && selector != null) {
                selector.confirm();
            }
        } catch (BusException e) {
            throw fault(e);
        }
    }

    void finish() {
        try {
            modulator.finish();
            if (routing && selector != null) {
                selector.finish();
            }
        } catch (BusException e) {
            throw fault(e);
        }
    }

    /** Names the stages, and the further masks, that will be shown again and again with no input. */
    void keep(List<Stage> stages, List<Pattern> moreMasks) {
        List<Pattern> masks = Stream.concat(moreMasks.stream(), stages.stream().map(Stage::mask))
                .toList();
        byte[][] fields = new byte[masks.size()][candidate.length];
        for (int entry = 0; entry < fields.length; entry++) {
            spec.fields(null, masks.get(entry), fields[entry]);
        }
        modulator.keep(fields);
        if (selector != null) {
            selector.keep(stages.stream().filter(Stage::routed).toList());
        }
    }

    void rest() {
        forget();
        modulator.rest();
        if (selector != null) {
            selector.rest();
        }
    }

    /** After a sequence was cut short, nobody knows what the hardware holds. */
    void forget() {
        changed = true;
        routedStages = null;
    }

    private static BenchFault fault(BusException cause) {
        return new BenchFault(Reason.MODULATOR_FAULT, String.valueOf(cause.getMessage()), cause);
    }
}
