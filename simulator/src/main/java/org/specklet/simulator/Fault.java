package org.specklet.simulator;

/** What can be made to go wrong. */
public enum Fault {
    /** SPI chips leave their output floating high, and I2C chips do not acknowledge. */
    ADC_UNPLUGGED,
    /** Each ADC channel repeats its last conversion. */
    ADC_STUCK,
    /** Every SPI and I2C transfer fails. */
    TRANSFER_FAILED,
    /** Stray light floods the detectors. */
    SATURATION,
    BEAM_BLOCKED,
    /** The modulator does not take up new patterns. */
    TRIGGER_LOST,
    /** A panel loses power, and comes back as after a reset. */
    PANEL_UNPOWERED,
    /** A DMD on the video output rests its mirrors for part of each frame, as in plain video mode. */
    MIRRORS_CHOPPED,
    /** Triggered cells take up the pattern before the present one. */
    MASK_LAG,
    /** Noise on a DMD's trigger line steps its sequence once more. */
    SEQUENCE_SLIP,
    CAMERA_DEAD,
    INTERLOCK_OPEN
}
