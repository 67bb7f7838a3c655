package org.specklet.trainer.classifier;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.specklet.core.math.RowSource;
import org.specklet.core.model.Points;

class NeighboursTest {
    private static final float[][] LINE = {{9}, {1}, {4}, {2}, {-3}, {0}};

    private final Neighbours neighbours =
            new Neighbours(Points.of(RowSource.of(LINE), LINE.length, 1, 0), new int[] {1, 1, 1, 1, 2, 3}, 3);

    @Test
    void theNearestComeFirstWithoutTheInputsOwnKin() {
        assertThat(neighbours.find(new float[] {0}, 3)).isEqualTo(3);
        assertThat(IntStream.range(0, 3).map(neighbours::point)).containsExactly(1, 3, 4);
        assertThat(neighbours.distance(2)).isEqualTo(3);
    }

    @Test
    void fewerAreFoundWhereFewerAreNoKin() {
        assertThat(neighbours.find(new float[] {-2}, 1)).isEqualTo(2);
        assertThat(IntStream.range(0, 2).map(neighbours::point)).containsExactly(4, 5);
    }
}
