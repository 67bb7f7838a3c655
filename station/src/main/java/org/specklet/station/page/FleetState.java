package org.specklet.station.page;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.specklet.core.result.Result;
import org.specklet.core.store.Json;
import org.specklet.station.store.Counts;
import org.specklet.station.store.Database;

/** Reads what the fleet page shows. It never reads the results themselves, so it takes no longer as they pile up. */
final class FleetState {
    private static final int MAX_ALARMS = 100;
    private static final int MAX_GAPS = 100;
    /** As many as the chart has colours for. The rest are drawn as one. */
    private static final int CHARTED_LABELS = 10;

    private static final int LISTED_NAMES = 100;
    private static final String COUNTS_IN_VIEW =
            " FROM counts WHERE step_s = ?1 AND start_s >= ?2 AND ?3 IN ('', device)";

    private final Database database;
    private final String device;
    private final Instant now;

    /** {@code device} narrows the alarms, gaps and counts to one device, unless it is empty. */
    FleetState(Database database, String device, Instant now) {
        this.database = database;
        this.device = device;
        this.now = now;
    }

    Map<String, @Nullable Object> read(Counts.Span span) {
        Map<String, @Nullable Object> state = new LinkedHashMap<>();
        state.put("now", Result.formatTime(now));
        state.put("refused", database.number("SELECT refused FROM collector"));
        state.put("devices", devices());
        state.put("alarms", database.rows("""
                        SELECT * FROM (SELECT * FROM alarms WHERE cleared IS NULL AND ?1 IN ('', device) ORDER BY raised DESC)
                        UNION ALL
                        SELECT * FROM (SELECT * FROM alarms WHERE cleared IS NOT NULL AND ?1 IN ('', device)
                            ORDER BY rowid DESC LIMIT 10)
                        LIMIT ?2""", device, MAX_ALARMS));
        state.put("gaps", database.rows("""
                        SELECT * FROM gaps WHERE ?1 IN ('', device)
                        ORDER BY reason = 'never_issued', noted DESC, device, first_seq LIMIT ?2""", device, MAX_GAPS));
        state.put("chart", chart(span));
        return state;
    }

    private List<Map<String, @Nullable Object>> devices() {
        return database.rows("""
                SELECT device, status, heard,
                    substr(health ->> 'state', 1, 64) AS state, substr(health ->> 'model', 1, 64) AS model,
                    health ->> 'rate_per_s' AS rate,
                    health ->> 'field_correlation' AS correlation, health ->> 'simulated' AS simulated,
                    (SELECT total(stored) FROM epochs WHERE device = d.device) AS stored,
                    (SELECT total(last_seq - first_seq + 1) FROM gaps
                        WHERE device = d.device AND reason = 'missing') AS missing,
                    (SELECT total(last_seq - first_seq + 1) FROM gaps
                        WHERE device = d.device AND reason NOT IN ('missing', 'never_issued')) AS lost,
                    (SELECT count(*) FROM alarms WHERE device = d.device AND cleared IS NULL) AS alarms
                FROM devices d ORDER BY alarms = 0, device""");
    }

    private Map<String, Object> chart(Counts.Span span) {
        long start = span.startSeconds(now);
        List<Map<String, @Nullable Object>> totals = database.rows(
                "SELECT rejected, name, total(count) AS count" + COUNTS_IN_VIEW
                        + " GROUP BY 1, 2 ORDER BY 3 DESC, 2 LIMIT " + LISTED_NAMES,
                span.stepSeconds(),
                start,
                device);
        List<String> charted = totals.stream()
                .filter(total -> Objects.equals(total.get("rejected"), 0))
                .map(total -> String.valueOf(total.get("name")))
                .limit(CHARTED_LABELS)
                .sorted()
                .toList();
        // A series is a charted label's place in that list, or one of two more: the other labels, and the rejects.
        List<Map<String, @Nullable Object>> bars = database.rows(
                "SELECT (start_s - ?2) / ?1 AS step, iif(rejected, ?5 + 1,"
                        + " coalesce((SELECT key FROM json_each(?4) WHERE value = name), ?5)) AS series,"
                        + " total(count) AS count FROM (SELECT start_s, rejected, name, total(count) AS count"
                        + COUNTS_IN_VIEW + " GROUP BY 1, 2, 3) GROUP BY 1, 2",
                span.stepSeconds(),
                start,
                device,
                Json.write(charted),
                charted.size());
        return Map.of(
                "start_s",
                start,
                "step_s",
                span.stepSeconds(),
                "steps",
                span.steps(),
                "labels",
                charted,
                "bars",
                bars,
                "totals",
                totals);
    }
}
