package org.specklet.mqtt.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.specklet.mqtt.LinkedOutbox.TOPICS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.specklet.mqtt.LinkedOutbox;
import org.specklet.mqtt.ScriptedBroker;
import org.specklet.mqtt.command.Resend.Range;

class ResendTest {
    @TempDir
    Path folder;

    private static Map<String, Object> resend(LinkedOutbox device, String epoch, long limit, Range... ranges) {
        return Resend.run(device.outbox, device.link, new Resend.Request(epoch, List.of(ranges), limit));
    }

    private static Map<String, Object> gap(long from, long to, String reason) {
        return Map.of("from", from, "to", to, "reason", reason);
    }

    @Test
    void onlyTheRangesAreSentAndTheReplySaysWhereItStopped() throws IOException {
        try (ScriptedBroker broker = new ScriptedBroker();
                LinkedOutbox device = new LinkedOutbox(folder, broker.address(), 300)) {
            List<String> results = device.add(20);
            device.connect(broker);
            assertThat(resend(device, null, 99, new Range(2, 3), new Range(7, 7), new Range(20, 22)))
                    .containsEntry("resent", 4L)
                    .containsEntry("to", 22L)
                    .containsEntry("gaps", List.of(gap(21, 22, "not_stored_yet")));
            assertThat(resend(device, null, 2, new Range(10, 15))).containsEntry("to", 11L);
            await().untilAsserted(() -> assertThat(broker.passed(TOPICS.resent()))
                    .isEqualTo(Stream.of(2, 3, 7, 20, 10, 11)
                            .map(seq -> results.get(seq - 1))
                            .toList()));
        }
    }

    @Test
    void aNumberOfOneEpochIsNeverAnsweredWithTheResultOfAnother() throws IOException {
        try (ScriptedBroker broker = new ScriptedBroker()) {
            String lost;
            try (LinkedOutbox device = new LinkedOutbox(folder, broker.address(), 300)) {
                device.add(5);
                lost = device.sequence.epoch();
            }
            Files.delete(folder.resolve("seq"));
            try (LinkedOutbox device = new LinkedOutbox(folder, broker.address(), 300)) {
                device.add(2);
                device.connect(broker);
                assertThat(device.sequence.epoch()).matches("[0-9a-f]{8}").isNotEqualTo(lost);
                assertThat(resend(device, lost, 99, new Range(4, 9)))
                        .containsEntry("resent", 2L)
                        .containsEntry("gaps", List.of(gap(6, 9, "state_lost")));
                assertThat(resend(device, device.sequence.epoch(), 99, new Range(1, 7)))
                        .containsEntry("resent", 2L)
                        .containsEntry("gaps", List.of(gap(1, 5, "never_issued")));
            }
        }
    }
}
