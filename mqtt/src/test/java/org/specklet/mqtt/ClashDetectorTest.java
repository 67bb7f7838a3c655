package org.specklet.mqtt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClashDetectorTest {
    private long nanos;
    private final ClashDetector detector = new ClashDetector(() -> nanos);

    /** Each word is a process's letter, and its age. */
    private void hear(String messages) {
        for (String word : messages.split(" ", -1)) {
            detector.heard(Map.of("boot", word.substring(0, 1), "uptime_s", Integer.valueOf(word.substring(1))));
        }
    }

    @ParameterizedTest
    @CsvSource({"a1 a2 b1 b2 c1,false", "a9 b1 a9 b2,false", "a9 b1 a5 b2,false", "a1 b1 a2,true", "a1 b1 b2 a1 a3,true"
    })
    void onlyAProcessThatAgesAfterAnotherHasSpokenIsAClash(String messages, boolean clash) {
        hear(messages);
        assertThat(detector.isClashing()).isEqualTo(clash);
    }

    @Test
    void theAlarmEndsOnceOneHasGone() {
        hear("a1 b1 a2");
        nanos += TimeUnit.MINUTES.toNanos(6);
        hear("a3");
        assertThat(detector.isClashing()).isFalse();
    }
}
