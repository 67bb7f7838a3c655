package org.specklet.simulator;

/**
 * What the objects on a simulated bench are made of, and how they come. Where a picture has the value T, its object
 * multiplies the field by √(1 − a(1 − T))·exp(iφ(1 − T)).
 *
 * @param absorption a
 * @param phaseRad φ
 * @param jitterCells each object lands anywhere within this distance of the middle
 * @param speedCellsPerSecond how fast it moves along the rows from there
 */
public record ObjectSettings(double absorption, double phaseRad, double jitterCells, double speedCellsPerSecond) {}
