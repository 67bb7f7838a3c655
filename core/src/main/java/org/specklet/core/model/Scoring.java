package org.specklet.core.model;

import java.util.stream.IntStream;
import org.specklet.core.store.Document;

/**
 * What a readout learnt from its rows: how to score the classes, and how far an input lies from anything known.
 *
 * @param prefixes the numbers of features after which it can do so, rising to a whole cycle
 */
public record Scoring(int[] prefixes, Whitener whitener, Prototypes prototypes, Scorer scorer) {
    public Scoring {
        int size = whitener.size();
        if (prefixes.length == 0
                || prefixes[0] < 1
                || prefixes[prefixes.length - 1] != size
                || IntStream.range(1, prefixes.length).anyMatch(index -> prefixes[index] <= prefixes[index - 1])
                || prototypes.points().features() != size
                || !scorer.fits(size, prefixes.length, prototypes.counts().length)) {
            throw new IllegalArgumentException("the sizes of the readout's parts do not match");
        }
    }

    public int classes() {
        return prototypes.counts().length;
    }

    public Scoring with(Scorer other) {
        return new Scoring(prefixes, whitener, prototypes, other);
    }

    Document toDocument() {
        return new Document()
                .put("prefixes", prefixes)
                .put("whitener", whitener.toDocument())
                .put("prototypes", prototypes.toDocument())
                .put("scorer", scorer.toDocument());
    }

    static Scoring from(Document document) {
        return new Scoring(
                document.ints("prefixes"),
                Whitener.from(document.child("whitener")),
                Prototypes.from(document.child("prototypes")),
                Scorer.from(document.child("scorer")));
    }
}
