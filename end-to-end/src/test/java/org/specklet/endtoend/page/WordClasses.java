package org.specklet.endtoend.page;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.pattern.Sample;

/** Forty classes with the names that people give them. */
final class WordClasses {
    static final String MARKUP = "<img src=x onerror=alert(1)>";
    static final String LONG = "hairline crack along the mounting flange, left side";
    static final List<String> NAMES = Stream.concat(
                    Stream.of("dented", "none", "Oberflächenbeschädigung", MARKUP, LONG),
                    Stream.of("scratched", "discoloured", "good", "chipped", "contaminated")
                            .flatMap(fault -> Stream.of("cap", "washer", "bolt", "gasket", "bracket", "spring", "nut")
                                    .map(part -> fault + " " + part)))
            .toList();

    private WordClasses() {}

    /** One of a class, with a few inputs flipped. */
    static Pattern pattern(String name, SplittableRandom noise) {
        Pattern clean = Pattern.random(81, new SplittableRandom(name.hashCode()));
        return Pattern.generate(81, input -> noise.nextInt(30) == 0 ? -clean.get(input) : clean.get(input));
    }

    static Dataset rows(int each, long seed) {
        SplittableRandom noise = new SplittableRandom(seed);
        return new Dataset(IntStream.range(0, each * NAMES.size())
                .mapToObj(row -> NAMES.get(row % NAMES.size()))
                .map(name -> new Sample(pattern(name, noise), name, null))
                .toList());
    }
}
