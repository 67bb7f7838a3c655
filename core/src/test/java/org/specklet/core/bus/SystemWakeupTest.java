package org.specklet.core.bus;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class SystemWakeupTest {
    @Test
    void theEarliestTimeWinsAndNeverComesEarly() throws InterruptedException {
        BlockingQueue<Long> runs = new ArrayBlockingQueue<>(4);
        try (Wakeup wakeup = new SystemWakeup("test-wakeup", () -> runs.add(System.nanoTime()))) {
            for (int round = 0; round < 3; round++) {
                long soon = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(20);
                wakeup.at(soon + TimeUnit.HOURS.toNanos(1));
                wakeup.at(soon);

                assertThat(runs.poll(20, TimeUnit.SECONDS)).isGreaterThanOrEqualTo(soon);
            }
        }
        assertThat(runs).isEmpty();
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("test-wakeup"));
    }
}
