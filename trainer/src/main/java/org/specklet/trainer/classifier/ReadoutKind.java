package org.specklet.trainer.classifier;

/** Which readout a user asks for. */
public enum ReadoutKind {
    /** The one that validates best. */
    BEST,
    PROTOTYPES,
    NETWORK
}
