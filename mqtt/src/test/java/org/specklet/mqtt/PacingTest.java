package org.specklet.mqtt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.specklet.mqtt.outbox.Entry;

class PacingTest {
    private static final long MILLISECOND = 1_000_000;
    private static final Entry RESULT = new Entry(Entry.Kind.RESULT, 1, new byte[0], 1);

    private long nanos;
    private long committed = 10_000;

    private int sendFor(Pace pace, int millis, int newPerMillisecond) {
        int sent = 0;
        for (int step = 0; step < millis; step++, nanos += MILLISECOND) {
            committed += newPerMillisecond;
            for (; pace.allows(); sent++) {
                pace.sent(RESULT);
            }
        }
        return sent;
    }

    @Test
    void aBacklogDrainsAtTheLiveRatePlusItsOwn() {
        Pace pace = new Pace(300, () -> committed, () -> nanos);
        assertThat(sendFor(pace, 10_000, 0)).isBetween(3000, 3040);
        assertThat(sendFor(pace, 10_000, 2)).isBetween(22_990, 23_010);
    }

    @Test
    void whatCameDuringAnOutageIsBacklog() {
        Pace pace = new Pace(300, () -> committed, () -> nanos);
        committed += 5000;
        pace.restart();
        assertThat(sendFor(pace, 1000, 0)).isLessThan(340);
    }

    /** The broker counts in whole seconds or has a bucket, and the sender learns of a loss a second after it. */
    @ParameterizedTest
    @CsvSource({"true,0", "true,700", "true,950", "false,0"})
    void theThrottleSettlesJustUnderABrokersLimit(boolean wholeSeconds, int startMillis) {
        nanos = startMillis * MILLISECOND;
        Throttle throttle = new Throttle(() -> nanos);
        TokenBucket bucket = new TokenBucket(100, 100, () -> nanos);
        Map<Long, Integer> taken = new HashMap<>();
        List<Long> passed = new ArrayList<>();
        long lostNanos = -1;
        int losses = 0;
        for (int step = 0; step < 10_000; step++, nanos += 3 * MILLISECOND) {
            if (throttle.allows()) {
                throttle.sent();
                if (wholeSeconds ? taken.merge(nanos / (1000 * MILLISECOND), 1, Integer::sum) <= 100 : bucket.take()) {
                    passed.add(nanos);
                } else if (lostNanos < 0) {
                    lostNanos = nanos;
                }
            }
            if (lostNanos >= 0 && nanos - lostNanos > 1000 * MILLISECOND) {
                long first = lostNanos;
                throttle.discarded(
                        first, passed.stream().mapToLong(sent -> sent).filter(sent -> sent > first));
                lostNanos = -1;
                losses++;
            }
        }
        assertThat(losses).isBetween(1, 4);
        assertThat(passed.size() / 30.0).isBetween(88.0, 104.0);
    }

    @Test
    void aLimitThatHoldsIsRaisedAgain() {
        Throttle throttle = new Throttle(() -> nanos);
        throttle.discarded(0, LongStream.empty());
        double low = throttle.perSecond();
        nanos += TimeUnit.MINUTES.toNanos(2);
        assertThat(throttle.allows()).isTrue();
        assertThat(throttle.perSecond()).isGreaterThan(low);
    }
}
