package org.specklet.endtoend.device;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.specklet.app.device.Device;
import org.specklet.app.device.IdleStrategy;
import org.specklet.app.input.Doorbell;
import org.specklet.app.input.PacedInputs;
import org.specklet.app.session.Session;
import org.specklet.cli.common.Benches;
import org.specklet.core.bus.Ticker;
import org.specklet.core.model.Model;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;

class AllocationTest extends CliTestBase {
    @Test
    void theBenchThreadAllocatesNothingInSteadyState() {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long[] bytes = new long[2];
        long[] steps = {0};
        try (Session session = Benches.session(cli.config(PHOTODIODES))) {
            Ticker ticker = session.rig().ticker();
            try (Device device = session.open(
                    Model.load(Digits.model()),
                    new PacedInputs(Digits.TEST, ticker, Duration.ofMillis(5)),
                    null,
                    results -> {})) {
                device.run(
                        6000,
                        IdleStrategy.of(session.rig(), new Doorbell()),
                        () -> bytes[++steps[0] <= 2000 ? 0 : 1] = threads.getCurrentThreadAllocatedBytes());
            }
        }
        assertThat(steps[0]).isGreaterThan(6000);
        // The JIT allocates a few strings on the thread whose code it replaces. One object for each cycle would be 64
        // kB.
        assertThat(bytes[1] - bytes[0]).isLessThan(8000);
    }
}
