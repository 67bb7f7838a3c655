package org.specklet.core.bench;

import java.util.List;

/** Optics with a laser that must be looked after. One thread owns them. */
public interface LiveOptics extends Optics {
    /** Measures the dark level with the laser off, then turns it on. Call again to renew it, or after a fault. */
    void start();

    /** Turns the laser off, and readies the modulator for a long wait. Never throws. */
    void rest();

    /** Keeps the laser lit through a spell with no exposures. Throws a {@link BenchFault} if it has tripped. */
    void keepLit();

    /** Whether the laser has gone out because the owning thread stopped looking after it. Any thread may ask. */
    boolean unattended();

    /** Names the plans that will be read again and again with no input, so that a DMD need upload them only once. */
    void keep(List<ExposurePlan> plans);

    /** Loads a plan's masks ahead of an object, which would not wait for a DMD's upload. */
    void prepare(ExposurePlan plan);

    /**
     * Reads the object in the beam, and says whether light came through it. If none did, the readings count only once
     * the empty beam has read normally again: until then, an opaque object looks like a failed laser.
     */
    boolean readObject(ExposurePlan plan, float[] readings);
}
