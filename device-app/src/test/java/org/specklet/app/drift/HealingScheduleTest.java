package org.specklet.app.drift;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.specklet.app.drift.HealingSchedule.Due;
import org.specklet.app.fakes.FakeClock;

class HealingScheduleTest {
    private final FakeClock clock = new FakeClock();
    private final HealingSchedule schedule = new HealingSchedule(clock, 0);

    private long secondsUntil(Due due, boolean drifted) {
        long seconds = 0;
        for (; schedule.take(drifted) != due; seconds++) {
            clock.pass(Duration.ofSeconds(1));
        }
        return seconds;
    }

    @Test
    void failedHealingsBackOffToHalfAnHourAndAFreshModelEndsThat() {
        List<Long> waits = new ArrayList<>();
        for (int attempt = 0; attempt < 9; attempt++) {
            waits.add(secondsUntil(Due.ANSWER_DRIFT, true));
            schedule.noteFailure(true);
            assertThat(schedule.hopeful()).isEqualTo(attempt < 2);
        }
        assertThat(waits).containsExactly(0L, 1L, 4L, 16L, 64L, 256L, 1024L, 1800L, 1800L);

        schedule.noteFresh();
        assertThat(secondsUntil(Due.ANSWER_DRIFT, true)).isZero();
    }

    @Test
    void aFailureThatCannotPassIsNotWaitedFor() {
        schedule.take(true);
        schedule.noteFailure(false);
        assertThat(schedule.hopeful()).isFalse();
    }

    @Test
    void aWeakModelIsRetrainedEverMoreRarely() {
        List<Long> waits = new ArrayList<>();
        for (int round = 0; round < 3; round++) {
            schedule.noteSuccess(true, false);
            waits.add(secondsUntil(Due.RETRAIN, false));
        }
        assertThat(waits).containsExactly(0L, 3600L, 7200L);
    }

    @Test
    void healedModelsAreSavedOnceAnHour() {
        assertThat(schedule.saveDue()).isTrue();
        schedule.noteSuccess(false, true);
        clock.pass(Duration.ofMinutes(59));
        schedule.noteSuccess(false, false);
        assertThat(schedule.saveDue()).isFalse();
        clock.pass(Duration.ofMinutes(1));
        assertThat(schedule.saveDue()).isTrue();
    }

    @Test
    void aPeriodHealsWithNoDrift() {
        HealingSchedule periodic =
                new HealingSchedule(clock, Duration.ofMinutes(10).toNanos());
        clock.pass(Duration.ofMinutes(9));
        assertThat(periodic.take(false)).isEqualTo(Due.NOTHING);
        clock.pass(Duration.ofMinutes(1));
        assertThat(periodic.take(false)).isEqualTo(Due.PERIODIC_HEALING);
        assertThat(schedule.take(false)).isEqualTo(Due.NOTHING);
    }
}
