package org.specklet.cli.record;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.StringReader;
import org.junit.jupiter.api.Test;
import org.specklet.core.JobException;

class OperatorTest {
    @Test
    void eachRequestNeedsAnAnswerOfItsOwn() {
        Operator operator = Operator.answering(new StringReader("\n"));
        operator.ask("Take everything out of the beam");

        assertThatThrownBy(() -> operator.ask("Take everything out of the beam"))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("confirm that the beam is empty");
    }
}
