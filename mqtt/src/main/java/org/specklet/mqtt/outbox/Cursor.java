package org.specklet.mqtt.outbox;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * How far the log has been delivered. It is saved without a sync, since losing it only repeats some results. Any thread
 * may use it.
 */
public final class Cursor implements AutoCloseable {
    /** Version 2 added the two seqs. */
    static final int[] NUMBERS_BY_VERSION = {1, 3};

    private final SegmentLog log;
    private final NumberFile file;
    private volatile long acknowledged;
    private volatile long acknowledgedSeq;
    private volatile long end;
    private volatile long endSeq;
    private volatile long depth;
    private volatile long committedResults;
    private Mark saved;

    /**
     * What is saved. The seqs are witnesses from outside the log, by which damage at either end of it can be named.
     *
     * @param seq the last that was delivered
     * @param endSeq the last that was synced to the log
     */
    record Mark(long position, long seq, long endSeq) {}

    Cursor(SegmentLog log, NumberFile file, Mark stored) throws IOException {
        this.log = log;
        this.file = file;
        end = log.end();
        endSeq = log.lastSeq();
        // A torn tail can leave the stored position past the end, where new entries are about to go.
        acknowledged = Math.min(Math.max(stored.position(), log.start()), end);
        acknowledgedSeq = atEnd() ? endSeq : stored.seq();
        saved = new Mark(acknowledged, acknowledgedSeq, Math.max(endSeq, stored.endSeq()));
        file.writeDurably(saved.position(), saved.seq(), saved.endSeq());
        depth = count(acknowledged, end);
    }

    private long count(long from, long to) throws IOException {
        long count = 0;
        try (LogReader reader = new LogReader(log, from, () -> to)) {
            for (Entry entry; (entry = reader.next()) != null; ) {
                count += weight(entry);
            }
        }
        return count;
    }

    private static int weight(Entry entry) {
        return entry.holdsResults() ? 1 : 0;
    }

    /** Results and summaries that wait for the broker. */
    public long depth() {
        return depth;
    }

    public boolean atEnd() {
        return acknowledged >= end;
    }

    public long acknowledged() {
        return acknowledged;
    }

    long end() {
        return end;
    }

    /** Reads what waits, and then whatever is committed later. */
    public LogReader readPending() {
        return new LogReader(log, acknowledged, this::end);
    }

    /** Entries must be acknowledged in the order that they were read. */
    public synchronized void acknowledge(Entry entry) {
        if (entry.end() > acknowledged) {
            depth = entry.end() == end ? 0 : depth - weight(entry);
            acknowledged = entry.end();
            acknowledgedSeq = Math.max(acknowledgedSeq, entry.seq());
        }
    }

    synchronized void committed(int results) {
        depth += results;
        end = log.end();
        endSeq = log.lastSeq();
        committedResults += results;
    }

    /** How many results and summaries have joined the log since it was opened. */
    public long committedResults() {
        return committedResults;
    }

    /** The highest seq that the log accounts for. */
    public long lastSeq() {
        return endSeq;
    }

    /** Nothing up to this seq still waits. */
    public long deliveredSeq() {
        return acknowledgedSeq;
    }

    /**
     * What skipping a segment cost.
     *
     * @param lost the results in it
     * @param untold those, with the losses whose notices were in it
     */
    record Skipped(@Nullable Gap lost, @Nullable Gap untold) {}

    /** Gives up the rest of the oldest segment that waits. */
    synchronized Skipped skipSegment() throws IOException {
        long limit = log.segmentEnd(acknowledged);
        Gap lost = null;
        Gap noticed = null;
        try (LogReader reader = new LogReader(log, acknowledged, () -> limit)) {
            long previousSeq = log.seqBefore(log.segmentStart(acknowledged));
            for (Entry entry; (entry = reader.next()) != null; previousSeq = entry.seq()) {
                if (weight(entry) > 0) {
                    long from = entry.kind() == Entry.Kind.SUMMARY ? previousSeq + 1 : entry.seq();
                    lost = Gap.of(Gap.Cause.OUTBOX_FULL, from, entry.seq()).plus(lost);
                } else if (entry.kind() == Entry.Kind.GAP) {
                    Gap gap = Gap.decode(entry.payload());
                    noticed = gap.cause() == Gap.Cause.NEVER_ISSUED ? noticed : gap.plus(noticed);
                }
                depth -= weight(entry);
            }
        }
        acknowledged = limit;
        acknowledgedSeq = log.seqBefore(limit);
        return new Skipped(lost, lost == null ? noticed : lost.plus(noticed));
    }

    public synchronized void save() throws IOException {
        Mark mark = new Mark(acknowledged, acknowledgedSeq, Math.max(endSeq, saved.endSeq()));
        if (!mark.equals(saved)) {
            file.write(mark.position(), mark.seq(), mark.endSeq());
            saved = mark;
        }
    }

    @Override
    public synchronized void close() throws IOException {
        file.close();
    }
}
