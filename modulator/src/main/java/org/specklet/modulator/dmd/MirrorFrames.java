package org.specklet.modulator.dmd;

import org.specklet.modulator.CellGrid;

/** A sequence of one-bit pictures. Mirrors outside the grid are off. */
public interface MirrorFrames {
    CellGrid grid();

    int count();

    /** A hash that tells this picture from others. Exported frames are listed by it, so it must never change. */
    long key(int frame);

    /** Sets {@code bit} in each of the canvas's mirrors that is on. */
    void paint(int frame, int[] canvas, int bit);
}
