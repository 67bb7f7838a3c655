package org.specklet.core.bench;

import java.util.List;

/**
 * Analog λ: a second DMD turns a share of each mode's light towards one photodiode. The bench steps it together with
 * the modulator, under the same contract as {@link Modulator}.
 */
public interface Selector {
    /** The longest sequence that it holds. */
    int capacity();

    /** Takes the routing of {@code count} stages, starting at {@code from}. */
    void load(List<Stage> stages, int from, int count);

    void show(int index);

    void confirm();

    void finish();

    void keep(List<Stage> stages);

    void rest();

    /** The photodiode's reading as a share of its full scale, with the dark level still in it. */
    float read();

    /** The photodiode's full scale, in the unit of the detector's modes. */
    float fullScale();
}
