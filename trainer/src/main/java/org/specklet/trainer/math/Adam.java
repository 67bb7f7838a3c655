package org.specklet.trainer.math;

import java.util.Arrays;

/** Moves a matrix of weights down its slopes by Adam (Kingma and Ba, 2015), with decoupled decay. */
public final class Adam {
    private static final float MOMENTUM = 0.9f;
    private static final float SIZE_MEMORY = 0.99f;

    /** Keeps the running squares of idle weights out of the subnormal range, where a processor is a hundred times slower. */
    private static final float TINY = 1e-18f;

    private final float[][] weights;
    private final float[][] slopes;
    private final float[][] momenta;
    private final float[][] sizes;
    private int steps;

    public Adam(float[][] weights) {
        this.weights = weights;
        slopes = new float[weights.length][weights[0].length];
        momenta = new float[weights.length][weights[0].length];
        sizes = new float[weights.length][weights[0].length];
    }

    public float[][] weights() {
        return weights;
    }

    /** The caller adds the loss's slopes here. Each step clears them. */
    public float[][] slopes() {
        return slopes;
    }

    /** Moves each weight by about {@code rate}, after it shrinks by the share {@code decay}. */
    public void step(float rate, float decay) {
        steps++;
        float warmUp = (float) (Math.sqrt(1 - Math.pow(SIZE_MEMORY, steps)) / (1 - Math.pow(MOMENTUM, steps)));
        for (int row = 0; row < weights.length; row++) {
            follow(slopes[row], momenta[row]);
            followSquares(slopes[row], sizes[row]);
            move(momenta[row], sizes[row], rate * warmUp, 1 - decay, weights[row]);
            Arrays.fill(slopes[row], 0);
        }
    }

    private static void follow(float[] slopes, float[] means) {
        for (int i = 0; i < means.length; i++) {
            means[i] = MOMENTUM * means[i] + (1 - MOMENTUM) * slopes[i] + TINY;
        }
    }

    private static void followSquares(float[] slopes, float[] means) {
        for (int i = 0; i < means.length; i++) {
            means[i] = SIZE_MEMORY * means[i] + (1 - SIZE_MEMORY) * slopes[i] * slopes[i] + TINY;
        }
    }

    private static void move(float[] momenta, float[] sizes, float rate, float kept, float[] weights) {
        for (int i = 0; i < weights.length; i++) {
            weights[i] = kept * weights[i] - rate * momenta[i] / (float) Math.sqrt(sizes[i]);
        }
    }
}
