package org.specklet.core.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class LabelsTest {
    @Test
    void caseSpacesAndTheEncodingOfAccentsDoNotCount() {
        assertThat(List.of("bad part ", "BAD\u00a0PART", "BadPart", "bad\tpart"))
                .allMatch(label -> Labels.same(label, "Bad part"));
        assertThat(Labels.same("f\u00eal\u00e9", "FE\u0302LE\u0301")).isTrue();
        assertThat(Labels.same("bad-part", "bad part")).isFalse();
    }

    @Test
    void anExactSpellingMeansOnlyItsOwnClass() {
        assertThat(Labels.matching("a", List.of("A", "a", "b"))).containsExactly("a");
        assertThat(Labels.matching(" B", List.of("A", "a", "b"))).containsExactly("b");
        assertThat(Labels.matching("c", List.of("A", "a", "b"))).isEmpty();
    }
}
