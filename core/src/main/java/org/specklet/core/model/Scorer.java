package org.specklet.core.model;

import java.util.Arrays;
import java.util.List;
import org.specklet.core.math.Rows;
import org.specklet.core.store.Document;

/** What gives each class a score, after each prefix of a cycle. Training chooses one by validation. */
public sealed interface Scorer {
    /** Whether it suits so many features, prefixes and classes. */
    boolean fits(int features, int prefixes, int classes);

    Document toDocument();

    static Scorer from(Document document) {
        String type = document.text("type");
        return switch (type) {
            case Vote.TYPE -> new Vote(document.ints("sharpness"));
            case Perceptron.TYPE ->
                new Perceptron(document.rows("weights", document.integer("inputs")), document.all("heads", Head::from));
            default -> throw new IllegalArgumentException("unknown scorer type " + type);
        };
    }

    /**
     * Near prototypes vote for their class.
     *
     * @param sharpness for each prefix: a vote falls as the squared distance to the power of 2^sharpness
     */
    record Vote(int[] sharpness) implements Scorer {
        public static final int MAX_SHARPNESS = 6;

        static final String TYPE = "vote";

        @Override
        public boolean fits(int features, int prefixes, int classes) {
            return sharpness.length == prefixes
                    && Arrays.stream(sharpness).allMatch(value -> value >= 0 && value <= MAX_SHARPNESS);
        }

        @Override
        public Document toDocument() {
            return new Document().put("type", TYPE).put("sharpness", sharpness);
        }
    }

    /**
     * A network with one hidden layer of rectifiers. Their sums grow as exposures come in.
     *
     * @param weights as [feature][hidden unit]
     * @param heads one for each prefix
     */
    record Perceptron(float[][] weights, List<Head> heads) implements Scorer {
        static final String TYPE = "network";

        public Perceptron {
            heads = List.copyOf(heads);
        }

        public int hiddenUnits() {
            return weights[0].length;
        }

        @Override
        public boolean fits(int features, int prefixes, int classes) {
            return weights.length == features
                    && heads.size() == prefixes
                    && heads.stream()
                            .allMatch(head -> head.hiddenBiases().length == hiddenUnits()
                                    && head.weights().length == hiddenUnits()
                                    && head.weights()[0].length == classes
                                    && head.biases().length == classes);
        }

        @Override
        public Document toDocument() {
            return new Document()
                    .put("type", TYPE)
                    .put("inputs", weights.length)
                    .putRows("weights", weights)
                    .putAll("heads", heads, Head::toDocument);
        }
    }

    /**
     * What turns a network's hidden sums into scores after one prefix.
     *
     * @param weights as [hidden unit][class]
     */
    record Head(float[] hiddenBiases, float[][] weights, float[] biases) {
        /** Fills the hidden units' {@code outputs}, and from them the scores. */
        public void apply(float[] sums, float[] outputs, float[] scores) {
            rectify(sums, outputs);
            System.arraycopy(biases, 0, scores, 0, scores.length);
            Rows.addCombination(weights, outputs, scores);
        }

        public void rectify(float[] sums, float[] outputs) {
            for (int unit = 0; unit < outputs.length; unit++) {
                outputs[unit] = Math.max(0, sums[unit] + hiddenBiases[unit]);
            }
        }

        Document toDocument() {
            return new Document()
                    .put("hidden_biases", hiddenBiases)
                    .putRows("weights", weights)
                    .put("biases", biases);
        }

        static Head from(Document document) {
            float[] hiddenBiases = document.floats("hidden_biases");
            return new Head(hiddenBiases, document.rows("weights", hiddenBiases.length), document.floats("biases"));
        }
    }
}
