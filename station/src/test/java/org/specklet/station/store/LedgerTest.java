package org.specklet.station.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.specklet.mqtt.command.Resend.Range;

class LedgerTest {
    private static final Epoch EPOCH = new Epoch("bench", "5be1c07d");

    @TempDir
    Path folder;

    @Test
    void inAnyOrderOfEventsTheGapsAreExactlyTheNumbersWithNoResult() {
        SplittableRandom random = new SplittableRandom(1);
        try (Database database = Database.open(folder.resolve("f.sqlite"))) {
            Ledger ledger = new Ledger(database, InstantSource.system());
            for (int round = 0; round < 100; round++) {
                Epoch epoch = new Epoch("bench", "e" + round);
                List<String> fates = new ArrayList<>();
                database.transaction(
                        () -> IntStream.range(0, 20).forEach(event -> happen(random, ledger, epoch, fates)));

                List<String> recorded = new ArrayList<>(Collections.nCopies(fates.size(), "result"));
                for (Map<String, Object> gap : database.rows("SELECT * FROM gaps WHERE epoch = ?", epoch.name())) {
                    for (int seq = (int) gap.get("first_seq"); seq <= (int) gap.get("last_seq"); seq++) {
                        assertThat(recorded.set(seq - 1, (String) gap.get("reason")))
                                .isEqualTo("result");
                    }
                }
                assertThat(recorded).isEqualTo(fates);
            }
        }
    }

    /** Does one thing to the ledger, and the same to a plain list of each number's fate. */
    private static void happen(SplittableRandom random, Ledger ledger, Epoch epoch, List<String> fates) {
        int from = random.nextInt(1, 60);
        int to = from + random.nextInt(8);
        fates.addAll(Collections.nCopies(Math.max(0, to - fates.size()), Ledger.MISSING));
        List<String> range = fates.subList(from - 1, to);
        switch (random.nextInt(3)) {
            case 0 -> ledger.reach(epoch, to, to);
            case 1 -> {
                ledger.received(epoch, new Range(from, to));
                Collections.fill(range, "result");
            }
            default -> {
                String reason = random.nextBoolean() ? "expired" : "damaged";
                ledger.explain(epoch, new Range(from, to), reason);
                Collections.replaceAll(range, Ledger.MISSING, reason);
            }
        }
    }

    @Test
    void whatTheDeviceHasYetToSendIsNotDue() {
        try (Database database = Database.open(folder.resolve("f.sqlite"))) {
            Ledger ledger = new Ledger(database, InstantSource.system());
            ledger.reach(EPOCH, 100, 40);
            assertThat(ledger.missing(EPOCH, true, 9)).containsExactly(new Range(1, 40));
            assertThat(ledger.missing(EPOCH, false, 9)).containsExactly(new Range(1, 100));
        }
    }
}
