package org.specklet.trainer.classifier;

import java.util.List;
import java.util.stream.Stream;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.pattern.Dataset;

/**
 * Labelled rows whose readings can be predicted under any masks.
 *
 * @param variations training tries each, and none, and keeps what validates best
 */
public record Examples(LabelledRows rows, Specimens specimens, List<Variation> variations) {
    public Examples {
        variations = List.copyOf(variations);
        if (rows.size() != specimens.size()) {
            throw new IllegalArgumentException("every specimen needs a label");
        }
    }

    public static Examples of(Dataset data, BenchSpec bench) {
        return new Examples(LabelledRows.of(data), PatternSpecimens.of(data, bench.objectInBeam()), List.of());
    }

    /** The variations, and none. */
    List<Variation> variationsToTry() {
        return Stream.concat(Stream.of(Variation.NONE), variations.stream()).toList();
    }

    Variation variation(String name) {
        return variations.stream()
                .filter(variation -> variation.name().equals(name))
                .findFirst()
                .orElse(Variation.NONE);
    }
}
