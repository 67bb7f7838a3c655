package org.specklet.app.device;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.specklet.app.fakes.FakeClock;
import org.specklet.core.Reason;

class RejectAlarmTest {
    private final FakeClock clock = new FakeClock();
    private final RejectAlarm alarm = new RejectAlarm(clock.nanos());

    private void add(int results, Reason reason, boolean healing, Duration gap) {
        for (int result = 0; result < results; result++) {
            alarm.add(reason, healing, clock.nanos());
            clock.pass(gap);
        }
    }

    @Test
    void itRisesWithMostInputsRejectedFollowsTheCauseAndClears() {
        add(15, Reason.OBJECT_MOVED, false, Duration.ZERO);
        assertThat(alarm.alarm()).isNull();
        add(1, Reason.OBJECT_MOVED, false, Duration.ZERO);
        assertThat(alarm.alarm()).contains("object_moved", "too fast");

        add(64, Reason.UNKNOWN_INPUT, false, Duration.ZERO);
        assertThat(alarm.alarm()).contains("unknown_input", "modulator.settle_us");

        add(40, null, false, Duration.ZERO);
        assertThat(alarm.alarm()).isNotNull();
        add(10, null, false, Duration.ZERO);
        assertThat(alarm.alarm()).isNull();
    }

    @Test
    void oneHealingRaisesNothingAndEndlessHealingDoes() {
        add(4000, Reason.DRIFT, true, Duration.ofMillis(5));
        assertThat(alarm.alarm()).isNull();

        add(200, Reason.DRIFT, true, Duration.ofSeconds(1));
        assertThat(alarm.alarm()).contains("most of its time healing");
    }
}
