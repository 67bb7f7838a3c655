package org.specklet.station.collect;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.specklet.core.store.Json;
import org.specklet.mqtt.Message;
import org.specklet.mqtt.Topics;
import org.specklet.mqtt.command.Resend;
import org.specklet.mqtt.command.Resend.Range;
import org.specklet.station.store.Epoch;
import org.specklet.station.store.Ledger;

/** Asks devices for their missing results, one request at a time for each, and records what they say will never come. */
final class GapFiller {
    /** A result that is only late comes within this. */
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final long LONGEST_WAIT_NANOS = TimeUnit.MINUTES.toNanos(5);
    /** Each sends a few hundred results a second, and a stock broker queues 1,000 for the collector. */
    private static final int MAX_DEVICES_AT_ONCE = 16;

    private static final int MAX_RANGES = 500;
    /** Ten seconds' worth, so that a request that is no longer wanted soon ends. */
    private static final int MAX_RESULTS = 3000;
    /** The most that one range, and all the rest, add to a request. */
    private static final int RANGE_BYTES = 34;

    private static final int REQUEST_BYTES = 200;

    private final Ledger ledger;
    private final Collector.Uplink uplink;
    private final LongSupplier nanos;
    private final Map<Epoch, Attempt> attempts = new HashMap<>();
    /** By device. */
    private final Map<String, Request> requests = new HashMap<>();

    private static final class Attempt {
        long notBeforeNanos;
        long waitNanos = GRACE_NANOS;
        long firstSeq;

        Attempt(long nowNanos) {
            notBeforeNanos = nowNanos + GRACE_NANOS;
        }
    }

    private static final class Request {
        final String id = UUID.randomUUID().toString();
        final Epoch epoch;
        long heardNanos;

        Request(Epoch epoch) {
            this.epoch = epoch;
        }
    }

    GapFiller(Ledger ledger, Collector.Uplink uplink, LongSupplier nanos) {
        this.ledger = ledger;
        this.uplink = uplink;
        this.nanos = nanos;
    }

    void askWhereDue(Map<String, FleetMember> fleet, String prefix) {
        long now = nanos.getAsLong();
        requests.values().removeIf(request -> now - request.heardNanos > PATIENCE_NANOS);
        List<Epoch> incomplete = ledger.incomplete();
        attempts.keySet().retainAll(Set.copyOf(incomplete));
        for (Epoch epoch : incomplete) {
            FleetMember member = fleet.get(epoch.device());
            if (member != null
                    && member.isOnline()
                    && !requests.containsKey(epoch.device())
                    && requests.size() < MAX_DEVICES_AT_ONCE) {
                askIfDue(epoch, member, new Topics(prefix, epoch.device()).command(), now);
            }
        }
        Set<String> lacking = incomplete.stream().map(Epoch::device).collect(Collectors.toSet());
        fleet.forEach((device, member) -> {
            if (!lacking.contains(device)) {
                member.setAlarm(FleetMember.AlarmKind.RESEND, null);
            }
        });
    }

    private void askIfDue(Epoch epoch, FleetMember member, String topic, long now) {
        Attempt attempt = attempts.get(epoch);
        if (attempt != null && now - attempt.notBeforeNanos < 0) {
            return;
        }
        // What an earlier epoch had not sent is not going to follow by itself.
        boolean current = member.epoch() == null || epoch.equals(member.epoch());
        int room = (uplink.maxPayloadBytes(topic) - REQUEST_BYTES) / RANGE_BYTES;
        List<Range> ranges = withinOneSpan(ledger.missing(epoch, current, Math.max(1, Math.min(MAX_RANGES, room))));
        if (ranges.isEmpty()) {
            attempts.remove(epoch);
        } else if (attempt == null) {
            attempts.put(epoch, new Attempt(now));
        } else if (ask(epoch, topic, ranges, now)) {
            boolean stuck = ranges.get(0).from() == attempt.firstSeq;
            attempt.firstSeq = ranges.get(0).from();
            attempt.waitNanos = stuck ? Math.min(2 * attempt.waitNanos, LONGEST_WAIT_NANOS) : GRACE_NANOS;
            attempt.notBeforeNanos = now + attempt.waitNanos;
        }
    }

    private static List<Range> withinOneSpan(List<Range> ranges) {
        long last = ranges.isEmpty() ? 0 : ranges.get(0).from() + Resend.MAX_SPAN - 1;
        return ranges.stream()
                .filter(range -> range.from() <= last)
                .map(range -> new Range(range.from(), Math.min(range.to(), last)))
                .toList();
    }

    private boolean ask(Epoch epoch, String topic, List<Range> ranges, long now) {
        Request request = new Request(epoch);
        request.heardNanos = now;
        Map<String, Object> command = new TreeMap<>(Map.of(
                "id",
                request.id,
                "command",
                "resend",
                "epoch",
                epoch.name(),
                "from",
                ranges.get(0).from(),
                "to",
                ranges.get(ranges.size() - 1).to(),
                "limit",
                MAX_RESULTS));
        if (ranges.size() > 1) {
            command.put(
                    "ranges",
                    ranges.stream()
                            .map(range -> List.of(range.from(), range.to()))
                            .toList());
        }
        boolean sent = uplink.publish(Message.of(topic, Json.write(command)));
        if (sent) {
            requests.put(epoch.device(), request);
        }
        return sent;
    }

    /** A device that is still sending has not lost the request. */
    void hearResent(String device) {
        Request request = requests.get(device);
        if (request != null) {
            request.heardNanos = nanos.getAsLong();
        }
    }

    void hearReply(String device, FleetMember member, Payload reply) {
        Request request = requests.get(device);
        if (request == null || !request.id.equals(reply.fields().get("id"))) {
            return;
        }
        requests.remove(device);
        String error = reply.sentence("error");
        member.setAlarm(
                FleetMember.AlarmKind.RESEND,
                error == null ? null : "Results are missing, and the device does not send them again: " + error);
        for (Payload gap : reply.children("gaps")) {
            String reason = gap.word("reason");
            // A device that publishes only changes leaves out most numbers, as it was told to.
            boolean intended = reason.equals(Resend.NOT_STORED) && member.publishesChanges();
            if (!reason.equals(Resend.NOT_STORED_YET)) {
                ledger.explain(request.epoch, gap.range(), intended ? null : reason);
            }
        }
    }

    /** After a device has come or gone, no reply is to be expected, and no wait is needed. */
    void startOver(String device) {
        requests.remove(device);
        attempts.keySet().removeIf(epoch -> epoch.device().equals(device));
    }

    void startOver() {
        requests.clear();
        attempts.clear();
    }
}
