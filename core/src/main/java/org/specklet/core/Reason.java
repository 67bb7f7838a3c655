package org.specklet.core;

import java.util.Locale;

/** Why a result carries no label. */
public enum Reason {
    /** The input is unlike every class. */
    UNKNOWN_INPUT,
    /** Two classes fit about equally well. */
    AMBIGUOUS,
    /** A sum lies within the noise margin of a comparator's bound. */
    NOISE_MARGIN,
    /** The speckle no longer matches the model. */
    DRIFT,
    /** The hardware comparators need other reference voltages. */
    COMPARATOR_REFERENCE,
    SATURATED,
    /** The beam is blocked, or the laser is dead. */
    NO_LIGHT,
    /** An ADC or camera is missing, stuck or silent, or a transfer from it failed. */
    DETECTOR_FAULT,
    /** A pattern did not reach the modulator, or its sequence slipped. */
    MODULATOR_FAULT,
    /** The object left the beam, or another came, before all masks were shown. */
    OBJECT_MOVED,
    /** The laser is latched off until someone clears it at the device. */
    LASER_TRIPPED,
    /** The model could not be tried on the bench, and too many live inputs have been unlike all that it knows. */
    MODEL_MISFIT;

    /** The name in result messages. */
    public String wireName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
