package org.specklet.simulator;

/** A modulator whose cells move slowly or leak, so that its fields depend on the moment at which they are seen. */
public interface FieldSource {
    /** Fills the real field that each cell passes: 1 for an open cell. Allocates nothing. */
    void fieldsAt(long nanos, float[] fields);
}
