package org.specklet.core.medium;

/** The calibrated modes of a scattering medium: mode ν reads φ·Vν·φ for the fields φ. Safe to share between threads. */
public sealed interface Medium permits FactoredMedium, MatrixMedium {
    int modes();

    int inputs();

    /** Never negative, as a detector would read it. */
    float intensity(int mode, byte[] fields);

    /** Fills the intensity of every mode. */
    default void intensities(byte[] fields, float[] intensities) {
        intensities(new byte[][] {fields}, new float[][] {intensities});
    }

    /** The same for several fields at once, which then share one pass over a medium that is too large for the cache. */
    void intensities(byte[][] fields, float[][] intensities);

    /** A copy of Vν, row by row. */
    float[] couplings(int mode);

    /** A medium of some of the modes, in this order. */
    Medium select(int[] modes);
}
