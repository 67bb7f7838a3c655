package org.specklet.trainer.classifier;

/** What masks are learnt by: how badly a readout would do on a batch of rows. One thread owns it. */
interface MaskLoss {
    int batchRows();

    /** How far a mask's values move in a step. */
    float rate();

    /** Fills the rows of the next batch. The projection already shows the masks of this step. */
    void draw(int step, int[] batch);

    /** Gives the mean loss, and fills the slopes of its sum by feature. It may change {@code features}. */
    double slopes(int[] batch, float[][] features, float[][] slopes);
}
