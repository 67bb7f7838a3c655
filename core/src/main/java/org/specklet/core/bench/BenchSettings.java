package org.specklet.core.bench;

/**
 * How a {@link Bench} times and scales its readings.
 *
 * @param settleNanos from a new pattern to a steady reading
 * @param laserSettleNanos from switching the laser to a steady reading
 * @param gains multiplies each mode after its dark level is taken off; empty for none
 * @param fullScaleVolts of each photodiode's line; empty for a camera
 * @param stopWhenSure whether a cycle may end early, if the modulator allows it
 */
public record BenchSettings(
        long settleNanos, long laserSettleNanos, float[] gains, float[] fullScaleVolts, boolean stopWhenSure) {}
