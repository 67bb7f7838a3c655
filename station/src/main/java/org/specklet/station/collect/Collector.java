package org.specklet.station.collect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import org.specklet.core.InputException;
import org.specklet.mqtt.Message;
import org.specklet.mqtt.Subscription;
import org.specklet.mqtt.TokenBucket;
import org.specklet.mqtt.Topics;
import org.specklet.mqtt.command.Resend;
import org.specklet.station.store.Database;
import org.specklet.station.store.Epoch;
import org.specklet.station.store.Ledger;
import org.specklet.station.store.ResultStore;
import org.tinylog.Logger;

/** Stores what a fleet publishes. One thread gives it messages and lets it {@link #review}; it has none of its own. */
public final class Collector {
    static final int MAX_DEVICES = 10_000;

    private static final double REFUSALS_LOGGED_PER_SECOND = 0.1;
    private static final int REFUSALS_LOGGED_AT_ONCE = 10;
    private static final int MAX_LOGGED_CHARS = 300;

    /** The way back to the devices. */
    public interface Uplink {
        /** False if the message could not be sent just now. */
        boolean publish(Message message);

        int maxPayloadBytes(String topic);
    }

    private final Database database;
    private final String prefix;
    private final Set<String> share;
    private final InstantSource clock;
    private final LongSupplier nanos;
    private final Ledger ledger;
    private final ResultStore results;
    private final GapFiller gaps;
    private final TokenBucket refusalsLogged;
    private final Map<String, FleetMember> fleet = new HashMap<>();

    /** {@code share} names the devices that are wanted, and is empty for all. */
    public Collector(
            Database database,
            String prefix,
            Set<String> share,
            Uplink uplink,
            InstantSource clock,
            LongSupplier nanos) {
        this.database = database;
        this.prefix = prefix;
        this.share = share;
        this.clock = clock;
        this.nanos = nanos;
        ledger = new Ledger(database, clock);
        results = new ResultStore(database, ledger, clock);
        gaps = new GapFiller(ledger, uplink, nanos);
        refusalsLogged = new TokenBucket(REFUSALS_LOGGED_PER_SECOND, REFUSALS_LOGGED_AT_ONCE, nanos);
        database.transaction(() -> database.query("SELECT device FROM devices", row -> row.getString(1)).stream()
                .filter(this::isWanted)
                .forEach(this::member));
    }

    /** The topics of a device, or of all, that a collector takes. */
    static List<String> filters(Topics topics) {
        return List.of(
                topics.result(),
                topics.resent(),
                topics.summary(),
                topics.resentSummary(),
                topics.gap(),
                topics.reply(),
                topics.status(),
                topics.health());
    }

    /** Once this returns, the messages are stored or refused, and may be acknowledged. */
    public void store(List<Subscription.Received> batch) {
        database.transaction(() -> batch.forEach(this::store));
    }

    private void store(Subscription.Received message) {
        Topics topics = Topics.owning(prefix, message.topic());
        byte[] payload = message.payload();
        // An empty message clears a retained one, and the broker may hold subscriptions from an earlier start.
        if (topics == null || !isWanted(topics.device()) || (payload != null && payload.length == 0)) {
            return;
        }
        try {
            if (payload == null) {
                throw new InputException("It has more than " + Subscription.MAX_PAYLOAD_BYTES + " bytes.");
            }
            take(topics, message.topic(), payload, message.retained());
        } catch (InputException e) {
            database.update("UPDATE collector SET refused = refused + 1");
            if (refusalsLogged.take()) {
                Logger.warn("Refused a message on {}", printable(message.topic() + ". " + e.getMessage()));
            }
        }
    }

    private void take(Topics topics, String topic, byte[] bytes, boolean retained) {
        String device = topics.device();
        if (topic.equals(topics.result())) {
            takeResult(device, bytes);
        } else if (topic.equals(topics.resent())) {
            takeResult(device, bytes);
            gaps.hearResent(device);
        } else if (topic.equals(topics.summary()) || topic.equals(topics.resentSummary())) {
            ResultStore.Summary summary = Payload.parse(bytes).summary(device);
            member(device).admit(summary.epoch());
            results.add(summary);
        } else if (topic.equals(topics.health())) {
            takeHealth(device, Payload.parse(bytes), retained);
        } else if (topic.equals(topics.status())) {
            takeStatus(device, new String(bytes, UTF_8), retained);
        } else if (topic.equals(topics.gap())) {
            takeGap(device, Payload.parse(bytes));
        } else if (topic.equals(topics.reply()) && fleet.containsKey(device)) {
            gaps.hearReply(device, member(device), Payload.parse(bytes));
        }
    }

    private void takeResult(String device, byte[] bytes) {
        ResultStore.Row row = Payload.parse(bytes).result(device);
        member(device).admit(row.epoch());
        results.add(row);
    }

    private void takeHealth(String device, Payload health, boolean retained) {
        Epoch epoch = health.epoch(device);
        long lastSeq = health.has("seq") ? health.whole("seq", 0) : 0;
        long dueSeq = health.has("delivered_seq") ? health.whole("delivered_seq", 0) : lastSeq;
        FleetMember member = member(device);
        member.admit(epoch);
        if (!epoch.equals(member.epoch())) {
            ledger.reopen(epoch);
        }
        member.hearHealth(health, retained);
        ledger.reach(epoch, lastSeq, Math.min(dueSeq, lastSeq));
    }

    private void takeStatus(String device, String status, boolean retained) {
        if (!status.equals(Topics.ONLINE) && !status.equals(Topics.OFFLINE)) {
            throw new InputException("It is neither \"online\" nor \"offline\".");
        }
        member(device).hearStatus(status.equals(Topics.ONLINE), retained);
        if (!retained) {
            gaps.startOver(device);
        }
    }

    private void takeGap(String device, Payload gap) {
        Epoch epoch = gap.epoch(device);
        Resend.Range range = gap.range();
        String reason = gap.word("reason");
        member(device).admit(epoch);
        ledger.explain(epoch, range, reason);
    }

    private boolean isWanted(String device) {
        return share.isEmpty() || share.contains(device);
    }

    private FleetMember member(String device) {
        FleetMember member = fleet.get(device);
        if (member != null) {
            return member;
        }
        if (!Topics.isDeviceId(device)) {
            throw new InputException("Its topic holds no device's id.");
        }
        if (fleet.size() >= MAX_DEVICES) {
            throw new InputException("One collector takes at most " + MAX_DEVICES + " devices.");
        }
        member = new FleetMember(device, database, clock, nanos);
        fleet.put(device, member);
        return member;
    }

    /** Call about once a second. While the broker is out of reach, a device's silence means nothing. */
    public void review(boolean connected) {
        database.transaction(() -> {
            results.tally().stream()
                    .filter(fleet::containsKey)
                    .forEach(device -> member(device).clashed());
            if (connected) {
                fleet.values().forEach(FleetMember::review);
                gaps.askWhereDue(fleet, prefix);
            } else {
                fleet.values().forEach(FleetMember::forgiveSilence);
                gaps.startOver();
            }
        });
    }

    /** Others' text, fit for one line of the log. */
    static String printable(String text) {
        return text.substring(0, Math.min(text.length(), MAX_LOGGED_CHARS)).replaceAll("\\p{Cc}", "?");
    }
}
