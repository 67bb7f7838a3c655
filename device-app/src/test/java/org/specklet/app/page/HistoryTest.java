package org.specklet.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HistoryTest {
    private static History.Point point(long seconds, double correlation, long heals) {
        return new History.Point(seconds, correlation, correlation, 0, heals);
    }

    @Test
    void aCoarserPointKeepsTheLowestCorrelationAndEveryHealing() {
        assertThat(point(1, 0.9, 1).then(point(2, 0.99, 2)).toList()).containsExactly(2L, 0.9, 0.99, 0.0, 3L);
    }

    @Test
    void onlyAStretchWithNoMeasurementIsAGap() {
        assertThat(point(1, Double.NaN, 0)
                        .then(point(2, 0.97, 0))
                        .then(point(3, Double.NaN, 0))
                        .correlation())
                .isEqualTo(0.97);
        assertThat(point(1, Double.NaN, 0).then(point(2, Double.NaN, 0)).toList())
                .containsExactly(2L, null, null, 0.0, 0L);
    }
}
