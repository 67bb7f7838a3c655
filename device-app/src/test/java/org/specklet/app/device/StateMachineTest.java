package org.specklet.app.device;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.specklet.app.device.StateMachine.Condition;

class StateMachineTest {
    @ParameterizedTest
    @CsvSource({
        "CHECKING, STARTING",
        "CHECKING TRUSTED, RUNNING",
        "TRUSTED CHECKING, RUNNING",
        "TRUSTED DISTRUSTED CHECKING, DEGRADED",
        "DISTRUSTED JOB_RUNNING CHECKING, RETRAINING",
        "DISTRUSTED JOB_RUNNING CHECKING TRUSTED, RUNNING",
        "TRUSTED FAULTY, FAULT",
        "TRUSTED FAULTY CHECKING, STARTING",
        "TRUSTED PAUSE_ASKED, PAUSED",
        "TRUSTED PAUSE_ASKED CHECKING, STARTING",
        "TRUSTED STOP_ASKED TRUSTED, STOPPED"
    })
    void conditionsLeadToTheirState(String conditions, DeviceState expected) {
        StateMachine machine = new StateMachine();
        Stream.of(conditions.split(" ", -1)).map(Condition::valueOf).forEach(machine::advance);
        assertThat(machine.state()).isEqualTo(expected);
    }
}
