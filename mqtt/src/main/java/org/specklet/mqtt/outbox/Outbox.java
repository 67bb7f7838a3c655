package org.specklet.mqtt.outbox;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.specklet.core.JobException;
import org.tinylog.Logger;

/**
 * Results on disk: those that the broker has not acknowledged, and behind them a history of those that it has. Both are
 * bounded. Writers hold this object's lock, and the sender only the cursor's, so a sync never delays it.
 */
public final class Outbox implements AutoCloseable {
    private static final int MAX_SEGMENT_BYTES = 1 << 20;
    private static final int MIN_SEGMENTS = 16;

    private final long outboxBytes;
    private final long historyBytes;
    private final long segmentBytes;
    private final Sequence sequence;
    private final SegmentLog log;
    private final Cursor cursor;
    private final ByteArrayOutputStream batch = new ByteArrayOutputStream();
    private long batchSeq;
    private int batchResults;
    /** What is lost if the batch cannot be written. */
    private @Nullable Gap atStake;
    /** Lost, and not yet noted in the log for want of space. */
    private @Nullable Gap unwritten;

    private final AtomicReference<@Nullable Gap> dropped = new AtomicReference<>();

    public Outbox(Path folder, Sequence sequence, long outboxBytes, long historyBytes) {
        this.sequence = sequence;
        this.outboxBytes = outboxBytes;
        this.historyBytes = historyBytes;
        segmentBytes = Math.min(MAX_SEGMENT_BYTES, outboxBytes / MIN_SEGMENTS);
        Cursor.Mark stored;
        try {
            NumberFile file = new NumberFile(folder.resolve("acknowledged"), Cursor.NUMBERS_BY_VERSION, 0, 0, 0);
            long[] numbers = Objects.requireNonNullElse(file.read(), new long[3]);
            stored = new Cursor.Mark(numbers[0], numbers[1], numbers[2]);
            log = new SegmentLog(folder, segmentBytes, stored);
            cursor = new Cursor(log, file, stored);
        } catch (IOException e) {
            throw new JobException(folder + ": cannot be opened (" + e.getMessage() + "). Check the disk.", e);
        }
        batchSeq = log.lastSeq();
        noteMissingEnds(stored);
        Gap skipped = sequence.resumeAfter(Math.max(batchSeq, stored.seq()));
        if (skipped != null) {
            note(skipped);
        }
        commit();
    }

    /** Damage between sound entries shows when they are read. Whole files, or the end of the last, leave no such trace. */
    private void noteMissingEnds(Cursor.Mark stored) {
        if (stored.endSeq() > 0 && stored.position() < log.start() && stored.seq() < expiredThrough()) {
            note(Gap.of(Gap.Cause.DAMAGED, stored.seq() + 1, expiredThrough()));
        }
        long sound = Math.max(log.lastSeq(), stored.seq());
        if (stored.endSeq() > sound) {
            note(Gap.of(Gap.Cause.DAMAGED, sound + 1, stored.endSeq()));
        }
    }

    /** Queues a result, in rising order of seq. */
    public synchronized void addResult(long seq, byte[] json) {
        batchResults++;
        add(Entry.Kind.RESULT, Gap.of(Gap.Cause.DISK_FULL, seq, seq), json);
    }

    /** Queues a summary of the results {@code from} to {@code to}. */
    public synchronized void addSummary(long from, long to, byte[] json) {
        batchResults++;
        add(Entry.Kind.SUMMARY, Gap.of(Gap.Cause.DISK_FULL, from, to), json);
    }

    private void add(Entry.Kind kind, Gap ifLost, byte[] json) {
        if (batch.size() == 0 && unwritten != null) {
            note(unwritten);
        }
        atStake = ifLost.plus(atStake);
        batchSeq = ifLost.to();
        batch.writeBytes(Entry.encode(kind, batchSeq, json));
        if (batch.size() >= segmentBytes / 2) {
            commit();
        }
    }

    private void note(Gap gap) {
        batchSeq = Math.max(batchSeq, gap.to());
        batch.writeBytes(Entry.encode(Entry.Kind.GAP, batchSeq, gap.encode()));
    }

    /** Makes what was added durable, with one sync. If the disk refuses, it drops and reports that instead. */
    public synchronized void commit() {
        if (batch.size() == 0) {
            return;
        }
        try {
            writeBatch();
            if (unwritten != null) {
                Logger.warn("The outbox can be written again. {}", unwritten.describe());
                unwritten = null;
            }
            trim();
            cursor.save();
        } catch (IOException e) {
            dropBatch(e);
        }
    }

    /** On a full disk, history gives way before a new result does. */
    private void writeBatch() throws IOException {
        while (true) {
            try {
                log.append(batch.toByteArray(), batchSeq);
                cursor.committed(batchResults);
                clearBatch();
                return;
            } catch (IOException e) {
                if (log.isEmpty() || log.segmentEnd(log.start()) > cursor.acknowledged()) {
                    throw e;
                }
                log.deleteOldest();
            }
        }
    }

    private void dropBatch(IOException cause) {
        if (atStake != null) {
            if (unwritten == null) {
                Logger.error("The outbox cannot be written ({}). {}", cause.getMessage(), atStake.describe());
            }
            unwritten = atStake.plus(unwritten);
            dropped.updateAndGet(atStake::plus);
            sequence.allQueued(false);
        }
        clearBatch();
    }

    private void clearBatch() {
        batch.reset();
        batchResults = 0;
        atStake = null;
    }

    private void trim() throws IOException {
        while (log.end() - cursor.acknowledged() > outboxBytes) {
            Cursor.Skipped skipped = cursor.skipSegment();
            if (skipped.lost() != null) {
                Logger.warn("The outbox is full. {}", skipped.lost().describe());
                dropped.updateAndGet(skipped.lost()::plus);
            }
            if (skipped.untold() != null) {
                note(skipped.untold());
                writeBatch();
            }
            while (!log.isEmpty() && log.segmentEnd(log.start()) <= cursor.acknowledged()) {
                log.deleteOldest();
            }
        }
        while (cursor.acknowledged() - log.segmentEnd(log.start()) >= historyBytes - segmentBytes
                && log.segmentEnd(log.start()) <= Math.min(cursor.acknowledged(), log.end() - 1)) {
            log.deleteOldest();
        }
    }

    /** The sender's side. */
    public Cursor cursor() {
        return cursor;
    }

    /** All that was dropped since the start, as one range with the latest cause. */
    public @Nullable Gap dropped() {
        return dropped.get();
    }

    /** Takes a loss that the sender found. */
    public void lose(Gap gap) {
        Gap earlier = dropped.get();
        if (earlier != null && earlier.cause() == gap.cause() && gap.to() <= earlier.to()) {
            return; // A new connection has read the same entry.
        }
        if (earlier == null || earlier.cause() != gap.cause()) {
            Logger.warn("{}", gap.describe());
        }
        dropped.updateAndGet(gap::plus);
    }

    public String epoch() {
        return sequence.epoch();
    }

    /** Reads from a little before this seq, acknowledged or not. */
    public LogReader readFrom(long seq) {
        return new LogReader(log, log.positionOf(seq), cursor::end);
    }

    /** Results up to this number have left the history. */
    public long expiredThrough() {
        return log.seqBefore(log.start());
    }

    @Override
    public synchronized void close() {
        if (batch.size() == 0 && unwritten != null) {
            note(unwritten);
        }
        commit();
        if (unwritten != null) {
            Logger.error("The outbox still cannot be written. {}", unwritten.describe());
        }
        try (log;
                cursor) {
            cursor.save();
        } catch (IOException e) {
            Logger.warn("The outbox did not close cleanly: {}", e.getMessage());
        }
    }
}
