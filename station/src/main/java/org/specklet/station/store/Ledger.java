package org.specklet.station.store;

import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.core.result.Result;
import org.specklet.mqtt.command.Resend;
import org.specklet.mqtt.command.Resend.Range;

/**
 * Accounts for every number of every epoch. A number that is known to have been given out, and has no result, lies in a
 * gap. That is {@link #MISSING} until the result comes, or the device says why it never will.
 */
public final class Ledger {
    public static final String MISSING = "missing";

    private final Database database;
    private final InstantSource clock;

    private record StoredGap(long first, long last, String reason, String noted) {}

    public Ledger(Database database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    /** The device has given out the numbers up to {@code lastSeq}, and has sent those up to {@code dueSeq}. */
    public void reach(Epoch epoch, long lastSeq, long dueSeq) {
        long known = raise(epoch, lastSeq, dueSeq, 0);
        insert(epoch, known + 1, lastSeq, MISSING, now());
    }

    /** The results of a range have come. */
    public void received(Epoch epoch, Range range) {
        long known = raise(epoch, range.to(), range.to(), range.to() - range.from() + 1);
        insert(epoch, known + 1, range.from() - 1, MISSING, now());
        if (range.from() <= known) {
            overlapping(epoch, range).forEach(gap -> cut(epoch, gap, range));
        }
    }

    /** What is missing of a range will never come. With no {@code reason}, it is not worth a record either. */
    public void explain(Epoch epoch, Range range, @Nullable String reason) {
        reach(epoch, range.to(), range.to());
        for (StoredGap gap : overlapping(epoch, range)) {
            if (gap.reason().equals(MISSING)) {
                cut(epoch, gap, range);
                if (reason != null) {
                    insert(epoch, Math.max(gap.first(), range.from()), Math.min(gap.last(), range.to()), reason, now());
                }
            }
        }
    }

    /** The epoch's state is there after all, on another device with the same id. */
    public void reopen(Epoch epoch) {
        database.update(
                "UPDATE gaps SET reason = 'missing' WHERE device = ? AND epoch = ? AND reason = ?",
                epoch.device(),
                epoch.name(),
                Resend.STATE_LOST);
    }

    public List<Epoch> incomplete() {
        return database.query("""
                SELECT device, epoch FROM epochs e WHERE EXISTS (
                    SELECT 1 FROM gaps INDEXED BY missing WHERE device = e.device AND epoch = e.epoch AND reason = 'missing')""", row -> new Epoch(row.getString(1), row.getString(2)));
    }

    /** The first missing ranges. With {@code onlyDue}, those that the device has yet to send are left out. */
    public List<Range> missing(Epoch epoch, boolean onlyDue, int limit) {
        long through = onlyDue
                ? database.number(
                        "SELECT due_seq FROM epochs WHERE device = ? AND epoch = ?", epoch.device(), epoch.name())
                : Long.MAX_VALUE;
        return database
                .query(
                        """
                        SELECT first_seq, last_seq FROM gaps INDEXED BY missing
                        WHERE device = ? AND epoch = ? AND reason = 'missing' ORDER BY last_seq LIMIT ?""",
                        row -> new Range(row.getLong(1), Math.min(row.getLong(2), through)),
                        epoch.device(),
                        epoch.name(),
                        limit)
                .stream()
                .filter(range -> range.from() <= range.to())
                .toList();
    }

    /** Gives the last seq that was known before. */
    private long raise(Epoch epoch, long lastSeq, long dueSeq, long stored) {
        long known = database.number(
                "SELECT last_seq FROM epochs WHERE device = ? AND epoch = ?", epoch.device(), epoch.name());
        database.update("""
                INSERT INTO epochs VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE
                SET last_seq = max(last_seq, ?3), due_seq = max(due_seq, ?4), stored = stored + ?5""", epoch.device(), epoch.name(), lastSeq, dueSeq, stored);
        return known;
    }

    /** Gaps never overlap each other, so only the first that ends after the range can still reach into it. */
    private List<StoredGap> overlapping(Epoch epoch, Range range) {
        return database.query(
                """
                SELECT first_seq, last_seq, reason, noted FROM gaps
                WHERE device = ?1 AND epoch = ?2 AND first_seq <= ?4 AND last_seq BETWEEN ?3 AND coalesce(
                    (SELECT min(last_seq) FROM gaps WHERE device = ?1 AND epoch = ?2 AND last_seq >= ?4), ?4)""",
                row -> new StoredGap(row.getLong(1), row.getLong(2), row.getString(3), row.getString(4)),
                epoch.device(),
                epoch.name(),
                range.from(),
                range.to());
    }

    private void cut(Epoch epoch, StoredGap gap, Range range) {
        database.update(
                "DELETE FROM gaps WHERE device = ? AND epoch = ? AND last_seq = ?",
                epoch.device(),
                epoch.name(),
                gap.last());
        insert(epoch, gap.first(), range.from() - 1, gap.reason(), gap.noted());
        insert(epoch, range.to() + 1, gap.last(), gap.reason(), gap.noted());
    }

    /** A gap that follows another of the same reason lengthens it. An empty one is left out. */
    private void insert(Epoch epoch, long first, long last, String reason, String noted) {
        if (first > last) {
            return;
        }
        int joined = database.update(
                "UPDATE gaps SET last_seq = ? WHERE device = ? AND epoch = ? AND last_seq = ? AND reason = ?",
                last,
                epoch.device(),
                epoch.name(),
                first - 1,
                reason);
        if (joined == 0) {
            database.update(
                    "INSERT INTO gaps VALUES (?, ?, ?, ?, ?, ?)",
                    epoch.device(),
                    epoch.name(),
                    first,
                    last,
                    reason,
                    noted);
        }
    }

    private String now() {
        return Result.formatTime(clock.instant());
    }
}
