package org.specklet.station.store;

import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.specklet.core.result.Result;
import org.specklet.mqtt.command.Resend.Range;

/**
 * Stores each result once. A result first joins the end of a table with no index, so that each of the many small commits
 * writes a page or two, where the index would cost a page for each device. {@link #tally} moves it on.
 */
public final class ResultStore {
    private final Database database;
    private final Ledger ledger;
    private final Counts counts;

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
    }

    public void add(Row row) {
        database.update(
                "INSERT INTO incoming VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                row.epoch().device(),
                row.epoch().name(),
                row.seq(),
                row.time(),
                row.model(),
                row.label(),
                row.confidence(),
                row.reason(),
                row.extra());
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

    /**
     * Files the results that have come, and brings the ledger and the counts up to date.
     *
     * @return the devices that gave one number to two results, which takes two copies of one state
     */
    public List<String> tally() {
        long waiting = database.number("SELECT max(rowid) FROM incoming");
        if (waiting == 0) {
            return List.of();
        }
        long talliedId = database.number("SELECT max(id) FROM results");
        int added = database.update("INSERT OR IGNORE INTO results SELECT NULL, * FROM incoming ORDER BY rowid");
        List<String> clashing = added == waiting ? List.of() : database.query("""
                        SELECT DISTINCT device FROM incoming i CROSS JOIN results r USING (device, epoch, seq)
                        WHERE i.time != r.time""", row -> row.getString(1));
        database.update("DELETE FROM incoming");
        account(talliedId);
        count(talliedId);
        return clashing;
    }

    private void account(long talliedId) {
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
    }

    private void count(long talliedId) {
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
    }
}
