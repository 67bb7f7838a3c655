package org.specklet.station.store;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** How often each label and each reason came, by minute, hour and day, so that a chart never has to read the results. */
public final class Counts {
    /** A chart's period, as so many steps. */
    public enum Span {
        HOUR(Duration.ofMinutes(1), 60),
        DAY(Duration.ofHours(1), 24),
        MONTH(Duration.ofDays(1), 30);

        private final long stepSeconds;
        private final int steps;

        Span(Duration step, int steps) {
            stepSeconds = step.toSeconds();
            this.steps = steps;
        }

        public long stepSeconds() {
            return stepSeconds;
        }

        public int steps() {
            return steps;
        }

        /** Where the chart starts, if its last step holds {@code now}. */
        public long startSeconds(Instant now) {
            return stepStart(now.getEpochSecond()) - (steps - 1) * stepSeconds;
        }

        private long stepStart(long seconds) {
            return Math.floorDiv(seconds, stepSeconds) * stepSeconds;
        }
    }

    private final Database database;
    private final InstantSource clock;

    /** {@code name} is a label, or if {@code rejected} a reason. */
    record Key(String device, long epochSeconds, boolean rejected, String name) {}

    Counts(Database database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    /** A time from a device whose clock runs ahead counts as now. */
    void add(Key key, long count) {
        Instant now = clock.instant();
        for (Span span : Span.values()) {
            long start = span.stepStart(Math.min(key.epochSeconds(), now.getEpochSecond()));
            if (start >= span.startSeconds(now)) {
                database.update("""
                        INSERT INTO counts VALUES (?, ?, ?, ?, ?, ?6)
                        ON CONFLICT DO UPDATE SET count = min(count + ?6, 1000000000000)""", span.stepSeconds, start, key.device(), key.rejected(), key.name(), count);
            }
        }
    }

    /** Deletes what no chart reaches back to. */
    void prune() {
        for (Span span : Span.values()) {
            database.update(
                    "DELETE FROM counts WHERE step_s = ? AND start_s < ?",
                    span.stepSeconds,
                    span.startSeconds(clock.instant()));
        }
    }
}
