package org.specklet.modulator.dmd;

import org.specklet.core.bench.Modulator;

/** A mirror array, whatever drives it. It follows the protocol of a {@link Modulator}, with pictures for fields. */
public interface Dmd {
    int capacity();

    /** False if it only steps through frames that were uploaded by other means. */
    boolean showsAnyFrame();

    boolean canStopEarly();

    /** The frames must stay as they are until the next load. */
    void load(MirrorFrames frames);

    void show(int index);

    /** Throws unless the frame last shown has stayed on the mirrors until now. */
    void confirm();

    void finish();

    /** The frames must stay as they are until the next call. */
    void keep(MirrorFrames frames);

    void rest();
}
