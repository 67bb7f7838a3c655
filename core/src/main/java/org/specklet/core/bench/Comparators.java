package org.specklet.core.bench;

import java.util.List;

/** Hardware comparators, each wired to one of the detector's photodiodes. */
public interface Comparators {
    /** The photodiode that each comparator watches. */
    List<Integer> photodiodes();

    /** Whether the photodiode is above the comparator's reference now. */
    boolean isAbove(int comparator);

    /** The highest reference that the comparator can follow. */
    double maxReferenceVolts(int comparator);
}
