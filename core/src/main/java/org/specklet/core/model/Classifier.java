package org.specklet.core.model;

import org.jspecify.annotations.Nullable;
import org.specklet.core.Reason;
import org.specklet.core.bench.EarlyStop;

/**
 * Evaluates a network without allocating. One thread owns each instance, and each result is valid until the next call.
 * A light scale is the factor that brings readings back to the laser power of training.
 */
public final class Classifier implements EarlyStop {
    private final Network network;
    private final @Nullable ReadoutPass readout;
    private final float[][] values;
    private final Classification result;
    private float inverseLightLevel = 1;
    private int transformed;

    public Classifier(Network network) {
        this.network = network;
        this.readout = network.decision() instanceof Readout decision ? new ReadoutPass(decision) : null;
        this.result = new Classification(network.decision());
        this.values = new float[network.layers().size() + 1][];
        values[0] = new float[network.readings()];
        for (int layer = 1; layer < values.length; layer++) {
            values[layer] = new float[network.layers().get(layer - 1).units()];
        }
    }

    /** Classifies a whole cycle by all its readings. */
    public Classification classify(float[] readings, float inverseLightLevel) {
        return classify(readings, values[0].length, inverseLightLevel);
    }

    /** Classifies recorded readings as a bench that stops when sure would have. Only the first {@code count} are there. */
    public Classification classifyEarly(float[] readings, int count, float inverseLightLevel) {
        begin(inverseLightLevel);
        if (readout != null) {
            for (int prefix : readout.prefixes()) {
                if (prefix < count && isEnough(readings, prefix)) {
                    return finish(readings, prefix);
                }
            }
        }
        return finish(readings, count);
    }

    /** Classifies the first {@code count} readings again, as the device that stopped there did. */
    public Classification classify(float[] readings, int count, float inverseLightLevel) {
        return begin(inverseLightLevel).finish(readings, count);
    }

    /** Starts on a cycle, which a bench may then read with this as its {@link EarlyStop}. */
    public Classifier begin(float inverseLightLevel) {
        this.inverseLightLevel = inverseLightLevel;
        restart();
        return this;
    }

    @Override
    public void restart() {
        transformed = 0;
        if (readout != null) {
            readout.restart();
        }
    }

    @Override
    public boolean isEnough(float[] readings, int count) {
        return readout != null && readout.isSure(features(readings, count), count);
    }

    /** Decides on the cycle that was begun, by its first {@code count} readings. */
    public Classification finish(float[] readings, int count) {
        result.restOn(count);
        if (readout != null) {
            readout.decide(features(readings, count), count, result);
        } else if (count == values[0].length && network.decision() instanceof LayerDecision decision) {
            features(readings, count);
            applyLayers(decision);
        } else {
            result.reject(Reason.AMBIGUOUS);
        }
        return result;
    }

    private float[] features(float[] readings, int count) {
        network.transform().apply(readings, inverseLightLevel, transformed, count, values[0]);
        transformed = count;
        return values[0];
    }

    private void applyLayers(LayerDecision decision) {
        boolean trusted = true;
        for (int layer = 1; layer < values.length; layer++) {
            trusted &= network.layers().get(layer - 1).apply(values[layer - 1], values[layer]);
        }
        decision.decide(values[values.length - 1], result);
        if (!trusted) {
            result.reject(Reason.NOISE_MARGIN);
        }
    }
}
