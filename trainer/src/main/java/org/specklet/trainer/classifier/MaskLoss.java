package org.specklet.trainer.classifier;

import java.util.Arrays;
import org.specklet.core.math.Rows;

/** What masks are learnt by: how badly a readout would do on a batch of rows. One thread owns it. */
interface MaskLoss {
    int batchRows();

    /** How far a mask's values move in a step. */
    float rate();

    /** Fills the rows of the next batch.  */
    void draw(int step, int[] batch);

    /** Gives that batch's mean loss, and fills the slopes of its sum by feature. It may change {@code features}. */
    double slopes(float[][] features, float[][] slopes);

    /** Takes the batch's mean off each of its rows. */
    static void centre(float[][] batch) {
        float[] mean = Rows.meanRow(batch);
        Arrays.stream(batch).forEach(row -> Rows.addScaled(mean, -1, row));
    }
}
