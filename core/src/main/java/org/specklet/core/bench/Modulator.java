package org.specklet.core.bench;

import org.specklet.core.bus.BusException;
import org.specklet.core.pattern.Levels;

/**
 * Shapes the beam. The bench loads a sequence, shows its entries in order from 0, and finishes it; it may then show the
 * same sequence again. Failures are a {@link BenchFault} or a {@link BusException}, after which the bench loads anew.
 */
public interface Modulator {
    int inputs();

    Levels levels();

    /** The longest sequence that it holds. */
    int capacity();

    /** False if it only steps through frames that were uploaded by other means, and so cannot show an input. */
    boolean showsAnyPattern();

    /** Whether a sequence may be finished after any entry, with entry 0 ready again at no cost. */
    boolean canStopEarly();

    /** Takes the first {@code count} rows: fields that {@link #levels} allows, unchanged until the next load. */
    void load(byte[][] fields, int count);

    /** Returns once the entry is on its way to the beam; the bench waits for the light to settle. */
    void show(int index);

    /** Throws unless the entry has stayed in the beam until now. The bench calls it after each reading. */
    void confirm();

    /** Confirms that every entry was shown in step, and readies entry 0. */
    void finish();

    /**
     * Names the entries that will be loaded again and again, in place of those named before. Hardware that is slow to
     * load keeps them at hand.
     */
    void keep(byte[][] fields);

    /** Readies the hardware for a long wait, or for one after a fault. The next load wakes it. Never throws. */
    void rest();
}
