package org.specklet.trainer.classifier;

/** What each training row does to the light: one factor for each cell of the modulator. Safe to share between threads. */
public interface Specimens {
    int size();

    int cells();

    /** Whether any factor has an imaginary part. */
    boolean complex();

    /** Fills a row's factors. {@code imaginary} is ignored unless they are {@link #complex}. */
    void factors(int row, float[] real, float[] imaginary);

    /** By how much a live √reading of this row will miss its prediction, as a share of the typical √reading of a random mask. */
    float noise(int row);
}
