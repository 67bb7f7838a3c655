package org.specklet.simulator;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** An object in the beam: where it landed, and how far it has moved since. The bench's thread asks for its field. */
final class PlacedObject {
    /** It moves in steps of this many cells, so that its light need not be worked out for every sample. */
    private static final double STEP_CELLS = 0.01;

    private final ObjectField object;
    private final int side;
    private final double cellsPerNano;
    private final double landedRight;
    private final double landedDown;
    private final long landedNanos;
    private @Nullable ObjectField onPatches;
    private long steps;

    /** {@code side} is the number of cells in a row. */
    PlacedObject(ObjectField object, int side, ObjectSettings settings, SplittableRandom random, long nowNanos) {
        this.object = object;
        this.side = side;
        cellsPerNano = settings.speedCellsPerSecond() / 1e9;
        double distance = settings.jitterCells() * Math.sqrt(random.nextDouble());
        double angle = random.nextDouble(2 * Math.PI);
        landedRight = distance * Math.cos(angle);
        landedDown = distance * Math.sin(angle);
        landedNanos = nowNanos;
    }

    /** Its field on each patch of the medium. That is the same instance until it has moved. */
    ObjectField at(long nanos) {
        long stepsNow = Math.round((nanos - landedNanos) * cellsPerNano / STEP_CELLS);
        if (onPatches == null || stepsNow != steps) {
            steps = stepsNow;
            onPatches = object.onGrid(
                    side * FineStructure.PATCHES, (landedRight + steps * STEP_CELLS) / side, landedDown / side);
        }
        return onPatches;
    }
}
