package org.specklet.core.bench;

import java.util.stream.IntStream;

/** Picks the few modes, spread over the detector, that stand for all of them in the bench's checks on itself. */
final class RepresentativeModes {
    private static final int MAX_MODES = 64;
    /** Steps by the golden ratio never line up with a camera's rows. */
    private static final double GOLDEN = 0.6180339887498949;

    private RepresentativeModes() {}

    static int[] among(int modes) {
        return modes <= MAX_MODES
                ? IntStream.range(0, modes).toArray()
                : IntStream.range(0, MAX_MODES)
                        .map(i -> (int) (i * GOLDEN % 1 * modes))
                        .toArray();
    }
}
