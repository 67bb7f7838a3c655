package org.specklet.core.bench;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.core.pattern.Pattern;

/** Optics with a laser that must be looked after. One thread owns them. */
public interface LiveOptics extends Optics {
    /** What {@link #readInput} gives for an object that let no light through. */
    int OPAQUE = -1;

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

    /**
     * Reads the object in the beam, or shows {@code input} on a bench without objects. Where the bench can, it ends the
     * cycle as soon as {@code stop} has enough.
     *
     * @return how many readings it filled; or {@link #OPAQUE}, with all of them filled, as for {@link #readObject}
     */
    int readInput(ExposurePlan plan, @Nullable Pattern input, float[] readings, EarlyStop stop);
}
