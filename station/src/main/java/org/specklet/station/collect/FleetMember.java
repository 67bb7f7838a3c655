package org.specklet.station.collect;

import java.time.InstantSource;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.result.Result;
import org.specklet.mqtt.ClashDetector;
import org.specklet.station.store.Database;
import org.specklet.station.store.Epoch;
import org.tinylog.Logger;

/** What the collector knows of one device: whether it is up, its health, and its alarms. It keeps their tables. */
final class FleetMember {
    static final int MAX_EPOCHS = 1000;

    private static final long HISTORY_STEP_NANOS = TimeUnit.MINUTES.toNanos(5);
    private static final double USUAL_PERIOD_SECONDS = 10;
    /** So many health messages may go missing before a device counts as silent. */
    private static final int SILENT_PERIODS = 3;

    private static final double SILENT_GRACE_SECONDS = 10;

    enum Status {
        /** Not heard of since the collector started. */
        UNKNOWN,
        ONLINE,
        OFFLINE,
        /** It has not said that it is offline, which a broker that restarts cannot say for it, and it sends nothing. */
        SILENT
    }

    /** A device has at most one open alarm of each kind. */
    enum AlarmKind {
        /** From its own health. */
        DEVICE,
        DOWN,
        CLASH,
        RESEND
    }

    private final String id;
    private final Database database;
    private final InstantSource clock;
    private final LongSupplier nanos;
    private final ClashDetector clashes;
    private final Map<AlarmKind, String> alarms = new EnumMap<>(AlarmKind.class);
    private final Set<String> epochs = new HashSet<>();
    private Status status = Status.UNKNOWN;
    private @Nullable Epoch epoch;
    private @Nullable String state;
    private boolean publishesChanges;
    private double periodSeconds = USUAL_PERIOD_SECONDS;
    private long heardNanos;
    private long historyNanos;

    FleetMember(String id, Database database, InstantSource clock, LongSupplier nanos) {
        this.id = id;
        this.database = database;
        this.clock = clock;
        this.nanos = nanos;
        clashes = new ClashDetector(nanos);
        heardNanos = nanos.getAsLong();
        historyNanos = heardNanos - HISTORY_STEP_NANOS;
        database.update(
                "INSERT INTO devices (device, status) VALUES (?, 'unknown') ON CONFLICT DO UPDATE SET status = 'unknown'",
                id);
        database.query(
                        "SELECT kind, text FROM alarms WHERE device = ? AND cleared IS NULL",
                        row -> Map.entry(
                                AlarmKind.valueOf(row.getString(1).toUpperCase(Locale.ROOT)), row.getString(2)),
                        id)
                .forEach(open -> alarms.put(open.getKey(), open.getValue()));
        epochs.addAll(database.query("SELECT epoch FROM epochs WHERE device = ?", row -> row.getString(1), id));
    }

    /** Refuses an epoch too many, since each is looked at once a second. */
    void admit(Epoch named) {
        if (epochs.size() >= MAX_EPOCHS && !epochs.contains(named.name())) {
            throw new InputException("One device may have at most " + MAX_EPOCHS + " epochs.");
        }
        epochs.add(named.name());
    }

    boolean isOnline() {
        return status == Status.ONLINE;
    }

    /** The epoch of its latest health; null before any. */
    @Nullable
    Epoch epoch() {
        return epoch;
    }

    boolean publishesChanges() {
        return publishesChanges;
    }

    /** A retained message may be of any age, so it shows nothing of the present. */
    void hearHealth(Payload health, boolean retained) {
        epoch = health.epoch(id);
        publishesChanges = "changes".equals(health.sentence("publish"));
        periodSeconds = health.number("period_s", USUAL_PERIOD_SECONDS);
        database.update("UPDATE devices SET health = ? WHERE device = ?", health.json(), id);
        setAlarm(AlarmKind.DEVICE, health.sentence("alarm"));
        String earlierState = state;
        state = health.sentence("state");
        if (!Objects.equals(state, earlierState) || nanos.getAsLong() - historyNanos >= HISTORY_STEP_NANOS) {
            database.update("INSERT INTO health VALUES (?, ?, ?)", id, now(), health.json());
            historyNanos = nanos.getAsLong();
        }
        if (!retained) {
            clashes.heard(health.fields());
            hearStatus(true, false);
        }
    }

    void hearStatus(boolean online, boolean retained) {
        if (!retained) {
            database.update("UPDATE devices SET heard = ? WHERE device = ?", now(), id);
        }
        if (!retained || status != Status.SILENT || !online) {
            forgiveSilence();
            setStatus(online ? Status.ONLINE : Status.OFFLINE);
        }
    }

    void clashed() {
        clashes.clashed();
    }

    /** Starts the wait for its next message anew. */
    void forgiveSilence() {
        heardNanos = nanos.getAsLong();
    }

    /** Raises and clears the alarms that time alone decides. */
    void review() {
        double silentSeconds = (nanos.getAsLong() - heardNanos) / 1e9;
        if (status != Status.OFFLINE && silentSeconds > SILENT_PERIODS * periodSeconds + SILENT_GRACE_SECONDS) {
            setStatus(Status.SILENT);
        }
        setAlarm(AlarmKind.CLASH, clashes.isClashing() ? ClashDetector.ALARM : null);
    }

    private void setStatus(Status next) {
        if (next != status) {
            status = next;
            database.update("UPDATE devices SET status = ? WHERE device = ?", lowerCase(next), id);
            setAlarm(
                    AlarmKind.DOWN,
                    switch (next) {
                        case OFFLINE -> "The device is offline.";
                        case SILENT -> "The device has stopped sending its health.";
                        case ONLINE, UNKNOWN -> null;
                    });
        }
    }

    /** An alarm whose text changes only in its numbers is still the same alarm. */
    void setAlarm(AlarmKind kind, @Nullable String text) {
        String open = text == null ? alarms.remove(kind) : alarms.put(kind, text);
        if (Objects.equals(open, text)) {
            return;
        }
        String where = " WHERE device = ? AND kind = ? AND cleared IS NULL";
        if (open != null && text != null && withoutNumbers(open).equals(withoutNumbers(text))) {
            database.update("UPDATE alarms SET text = ?" + where, text, id, lowerCase(kind));
            return;
        }
        database.update("UPDATE alarms SET cleared = ?" + where, now(), id, lowerCase(kind));
        if (text != null) {
            database.update("INSERT INTO alarms VALUES (?, ?, ?, ?, NULL)", id, lowerCase(kind), text, now());
            Logger.warn("{}: {}", id, Collector.printable(text));
        }
    }

    private static String withoutNumbers(String text) {
        return text.replaceAll("[0-9.]", "");
    }

    private static String lowerCase(Enum<?> name) {
        return name.name().toLowerCase(Locale.ROOT);
    }

    private String now() {
        return Result.formatTime(clock.instant());
    }
}
