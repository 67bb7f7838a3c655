package org.specklet.station.store;

import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.specklet.core.result.Result;
import org.specklet.mqtt.command.Resend.Range;

/**
 * Stores each result once. Adding one is a single insert. The ledger and the counts follow in {@link #tally}, from the
 * stored rows, so that they cost little for each result and a crash between the two loses nothing.
 */
public final class ResultStore {
    private final Database database;
    private final Ledger ledger;
    private final Counts counts;
    private long lastId;

    /**
     * A result that has passed the collector's checks.
     *
     * @param extra its other fields, as JSON
     */
    public record Row(
            Epoch epoch,
            long seq,
            String time,
            @Nullable String model,
            @Nullable String label,
            @Nullable Double confidence,
            @Nullable String reason,
            @Nullable String extra) {}

    /** The counts of a range of results, which stand in for them. */
    public record Summary(
            Epoch epoch, Range range, Instant time, Map<String, Long> labels, Map<String, Long> rejects, String json) {}

    private record Run(Epoch epoch, Range range) {}

    public ResultStore(Database database, Ledger ledger, InstantSource clock) {
        this.database = database;
        this.ledger = ledger;
        counts = new Counts(database, clock);
        lastId = Math.max(talliedId(), database.number("SELECT max(id) FROM results"));
    }

    /** False if another result has this one's number, which takes two devices with copies of one state. */
    public boolean add(Row row) {
        int added = database.update(
                "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                lastId + 1,
                row.epoch().device(),
                row.epoch().name(),
                row.seq(),
                row.time(),
                row.model(),
                row.label(),
                row.confidence(),
                row.reason(),
                row.extra());
        lastId += added;
        return added > 0
                || database.number(
                                "SELECT time = ? FROM results WHERE device = ? AND epoch = ? AND seq = ?",
                                row.time(),
                                row.epoch().device(),
                                row.epoch().name(),
                                row.seq())
                        > 0;
    }

    public void add(Summary summary) {
        Epoch epoch = summary.epoch();
        int added = database.update(
                "INSERT OR IGNORE INTO summaries VALUES (?, ?, ?, ?, ?, ?)",
                epoch.device(),
                epoch.name(),
                summary.range().from(),
                summary.range().to(),
                Result.formatTime(summary.time()),
                summary.json());
        if (added > 0) {
            ledger.received(epoch, summary.range());
            long seconds = summary.time().getEpochSecond();
            summary.labels()
                    .forEach(
                            (label, count) -> counts.add(new Counts.Key(epoch.device(), seconds, false, label), count));
            summary.rejects()
                    .forEach((reason, count) ->
                            counts.add(new Counts.Key(epoch.device(), seconds, true, reason), count));
        }
    }

    /** Brings the ledger and the counts up to date. */
    public void tally() {
        long talliedId = talliedId();
        if (talliedId == lastId) {
            return;
        }
        // Within a run of consecutive numbers, seq less its rank stays the same.
        database.query(
                        """
                        SELECT device, epoch, min(seq), max(seq) FROM (
                            SELECT device, epoch, seq, seq - row_number() OVER (ORDER BY device, epoch, seq) AS run
                            FROM results NOT INDEXED WHERE id > ?)
                        GROUP BY device, epoch, run""",
                        row -> new Run(
                                new Epoch(row.getString(1), row.getString(2)),
                                new Range(row.getLong(3), row.getLong(4))),
                        talliedId)
                .forEach(run -> ledger.received(run.epoch(), run.range()));
        database.query(
                        """
                        SELECT device, unixepoch(time) / 60 * 60, label IS NULL, coalesce(label, reason, ''), count(*)
                        FROM results NOT INDEXED WHERE id > ? GROUP BY 1, 2, 3, 4""",
                        row -> Map.entry(
                                new Counts.Key(row.getString(1), row.getLong(2), row.getBoolean(3), row.getString(4)),
                                row.getLong(5)),
                        talliedId)
                .forEach(group -> counts.add(group.getKey(), group.getValue()));
        counts.prune();
        database.update("UPDATE collector SET tallied_id = ?", lastId);
    }

    private long talliedId() {
        return database.number("SELECT tallied_id FROM collector");
    }
}
