package org.specklet.simulator;

import java.util.List;

/**
 * The imperfections of simulated optics. Levels are shares of the detector's full scale.
 *
 * @param meanLevel of a mode with every input lit
 * @param noise relative noise of a reading; shot noise and read noise are in proportion to it
 * @param darkLevel the detectors' mean offset, which differs from one to the next
 * @param flicker the share of the ambient light that pulses at twice the mains frequency
 * @param powerWander the relative standard deviation of the laser's power, over about a minute
 * @param responseNanos the time constant with which the light follows a new pattern
 * @param deadInputs inputs that pass no light
 */
public record OpticsSettings(
        double meanLevel,
        double noise,
        double darkLevel,
        double ambientLevel,
        double flicker,
        double powerWander,
        long responseNanos,
        List<Integer> deadInputs,
        ObjectSettings objects) {}
