package org.specklet.mqtt.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutboxTest {
    private static final byte[] RESULT = "x".repeat(100).getBytes(UTF_8);

    @TempDir
    Path folder;

    private void add(Outbox outbox, Sequence sequence, int count) {
        for (int result = 0; result < count; result++) {
            outbox.addResult(sequence.next(), RESULT);
        }
        outbox.commit();
    }

    /** Each waiting number with its fate: a result, or the cause of its gap. */
    private static Map<Long, String> fates(Outbox outbox) throws IOException {
        Map<Long, String> fates = new TreeMap<>();
        try (LogReader reader = outbox.cursor().readPending()) {
            for (Entry entry; (entry = reader.next()) != null; ) {
                if (entry.kind() == Entry.Kind.RESULT) {
                    assertThat(fates.put(entry.seq(), "result")).isNull();
                } else if (entry.kind() == Entry.Kind.GAP) {
                    Gap gap = Gap.decode(entry.payload());
                    LongStream.rangeClosed(gap.from(), gap.to())
                            .forEach(
                                    seq -> assertThat(fates.put(seq, gap.cause().wireName()))
                                            .isNotEqualTo("result"));
                }
            }
        }
        return fates;
    }

    @Test
    void aFullOutboxDropsTheOldestAndAccountsForEveryNumber() throws IOException {
        try (Sequence sequence = new Sequence(folder.resolve("seq"));
                Outbox outbox = new Outbox(folder, sequence, 100_000, 100_000)) {
            add(outbox, sequence, 5000);
            Map<Long, String> fates = fates(outbox);
            assertThat(fates).hasSize(5000).containsEntry(1L, "outbox_full").containsEntry(5000L, "result");
            assertThat(outbox.dropped().count())
                    .isEqualTo(5000 - outbox.cursor().depth())
                    .isEqualTo(outbox.dropped().to());
            assertThat(Stream.of(folder.toFile().listFiles())
                            .mapToLong(File::length)
                            .sum())
                    .isLessThan(130_000);
        }
    }

    @Test
    void aDiskThatRefusesIsReportedByRangeOnceItIsBack() throws IOException {
        Path log = Files.createDirectory(folder.resolve("outbox"));
        try (Sequence sequence = new Sequence(folder.resolve("seq"));
                Outbox outbox = new Outbox(log, sequence, 100_000, 100_000)) {
            Path full = Files.createSymbolicLink(log.resolve("0".repeat(19) + ".log"), Path.of("/dev/full"));
            add(outbox, sequence, 7);
            assertThat(outbox.dropped().describe()).isEqualTo("7 results were dropped, from seq 1 to 7 (disk full)");
            Files.delete(full);
            add(outbox, sequence, 1);
            assertThat(fates(outbox)).hasSize(8).containsEntry(7L, "disk_full").containsEntry(8L, "result");
        }
    }

    @Test
    void aTailThatIsTornAnywhereLosesOnlyWhatWasTornAndRepeatsNoNumber() throws IOException {
        for (int torn : new SplittableRandom(1).ints(20, 1, 400).toArray()) {
            Path state = Files.createTempDirectory(folder, "state");
            // Never closed, as after kill -9.
            Sequence before = new Sequence(state.resolve("seq"));
            Outbox killed = new Outbox(state, before, 1 << 20, 1 << 20);
            before.allQueued(true);
            Path marks = state.resolve("acknowledged");
            byte[] marksBefore = Files.readAllBytes(marks);
            add(killed, before, 10);
            // A write that is torn never returns, so its mark is not saved.
            Files.write(marks, marksBefore);
            try (RandomAccessFile log =
                    new RandomAccessFile(state.resolve("0".repeat(19) + ".log").toFile(), "rw")) {
                log.setLength(log.length() - torn);
            }
            try (Sequence sequence = new Sequence(state.resolve("seq"));
                    Outbox outbox = new Outbox(state, sequence, 1 << 20, 1 << 20)) {
                add(outbox, sequence, 1);
                int whole = 10 - (torn - 1) / (RESULT.length + Entry.HEAD_BYTES) - 1;
                assertThat(fates(outbox))
                        .hasSize(Sequence.BLOCK + 1)
                        .containsEntry((long) whole, "result")
                        .containsEntry(whole + 1L, "never_issued")
                        .containsEntry(Sequence.BLOCK + 1L, "result");
            }
        }
    }

    /** 301 results in several files, of which the first 20 were delivered. */
    private List<Path> storeAndStop() throws IOException {
        try (Sequence sequence = new Sequence(folder.resolve("seq"));
                Outbox outbox = new Outbox(folder, sequence, 200_000, 200_000)) {
            sequence.allQueued(true);
            add(outbox, sequence, 301);
            try (LogReader reader = outbox.cursor().readPending()) {
                while (outbox.cursor().deliveredSeq() < 20) {
                    outbox.cursor().acknowledge(reader.next());
                }
            }
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".log"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @CsvSource({"0,zeroed", "1,zeroed", "2,zeroed", "0,cut", "1,cut", "2,cut", "0,emptied", "1,emptied", "2,emptied"})
    void whateverAFileLosesIsNamedAsDamaged(int index, String harm) throws IOException {
        List<Path> files = storeAndStop();
        assertThat(files).hasSize(3);
        try (RandomAccessFile log = new RandomAccessFile(files.get(index).toFile(), "rw")) {
            switch (harm) {
                case "zeroed" -> log.write(new byte[4096]);
                case "cut" -> log.setLength(log.length() / 2);
                default -> log.setLength(0);
            }
        }
        // The second start shows that the notice is kept, and is not made twice.
        for (int start = 0; start < 2; start++) {
            try (Sequence sequence = new Sequence(folder.resolve("seq"));
                    Outbox outbox = new Outbox(folder, sequence, 200_000, 200_000)) {
                Map<Long, String> fates = fates(outbox);
                assertThat(fates.keySet())
                        .isEqualTo(new TreeSet<>(
                                LongStream.rangeClosed(21, 301).boxed().toList()));
                assertThat(Set.copyOf(fates.values())).containsExactlyInAnyOrder("result", "damaged");
                assertThat(sequence.last()).isEqualTo(301);
            }
        }
    }

    @Test
    void damageInTheMiddleCostsOneResult() throws IOException {
        try (Sequence sequence = new Sequence(folder.resolve("seq"));
                Outbox outbox = new Outbox(folder, sequence, 1 << 20, 1 << 20)) {
            add(outbox, sequence, 10);
            try (RandomAccessFile log =
                    new RandomAccessFile(folder.resolve("0".repeat(19) + ".log").toFile(), "rw")) {
                log.seek(500);
                log.write(0);
            }
            assertThat(fates(outbox).values()).hasSize(10).containsOnlyOnce("damaged");
        }
    }
}
