package org.specklet.core.model;

/** A decision that takes the last layer's values all at once, and so needs a whole cycle. */
public sealed interface LayerDecision extends Decision permits BestClass, Bits {
    /** Allocates nothing. */
    void decide(float[] values, Classification result);
}
