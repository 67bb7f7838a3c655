package org.specklet.core.model;

import java.util.List;
import org.specklet.core.store.Document;

/**
 * The decision of {@code train classifier}. It can name the class after the first few exposures of a cycle, and knows
 * when it is sure enough to.
 *
 * @param exits one for each of the scoring's prefixes
 */
public record Readout(Scoring scoring, List<Exit> exits, Stakes stakes) implements Decision {
    static final String TYPE = "readout";

    public Readout {
        exits = List.copyOf(exits);
        int units = scoring.classes();
        if (exits.size() != scoring.prefixes().length
                || stakes.classOfUnit().length != units
                || exits.stream().anyMatch(exit -> exit.biases().length != units)) {
            throw new IllegalArgumentException("the readout's exits do not match its prefixes and classes");
        }
    }

    @Override
    public int inputs() {
        return scoring.whitener().size();
    }

    @Override
    public List<String> names() {
        return stakes.names();
    }

    @Override
    public String label(int outcome) {
        return names().get(outcome);
    }

    public String describe() {
        return scoring.scorer() instanceof Scorer.Perceptron network
                ? "a network of " + network.hiddenUnits() + " hidden units"
                : "a vote of " + scoring.prototypes().size() + " prototypes";
    }

    @Override
    public Document toDocument() {
        return new Document()
                .put("type", TYPE)
                .put("scoring", scoring.toDocument())
                .putAll("exits", exits, Exit::toDocument)
                .put("stakes", stakes.toDocument());
    }

    static Readout from(Document document) {
        return new Readout(
                Scoring.from(document.child("scoring")),
                document.all("exits", Exit::from),
                Stakes.from(document.child("stakes")));
    }
}
