package org.specklet.mqtt.command;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.specklet.core.JobException;
import org.specklet.core.store.Json;
import org.specklet.mqtt.Link;
import org.specklet.mqtt.Message;
import org.specklet.mqtt.outbox.Entry;
import org.specklet.mqtt.outbox.Gap;
import org.specklet.mqtt.outbox.LogReader;
import org.specklet.mqtt.outbox.Outbox;
import org.specklet.mqtt.outbox.Sequence;

/** Sends stored results again, and accounts for every number that was asked for and has none. */
public final class Resend {
    /** The most numbers that one request may span. */
    public static final long MAX_SPAN = 1_000_000;

    /** The device gave the number out, and was not set to publish its result. */
    public static final String NOT_STORED = "not_stored";

    public static final String NOT_STORED_YET = "not_stored_yet";
    /** The number belongs to an epoch that this device no longer has. */
    public static final String STATE_LOST = "state_lost";

    private static final int MAX_GAPS = 1000;
    /** The most that one gap, and all the rest, add to a reply. */
    private static final int GAP_BYTES = 80;

    private static final int REPLY_BYTES = 240;

    /** The numbers {@code from} to {@code to}, inclusive. */
    public record Range(long from, long to) {}

    /**
     * What is asked for.
     *
     * @param epoch whose numbers are meant; null for whatever the history holds
     * @param ranges at least one, rising and apart
     * @param maxResults the reply comes after this many
     */
    public record Request(@Nullable String epoch, List<Range> ranges, long maxResults) {}

    private final Outbox outbox;
    private final Link link;
    private final Request request;
    private final Deque<Range> ranges;
    private final List<Map<String, Object>> gaps = new ArrayList<>();
    private final int maxGaps;
    /** Every wanted number below this one has been sent, or is in a gap. */
    private long next;

    private long sent;

    private Resend(Outbox outbox, Link link, Request request) {
        this.outbox = outbox;
        this.link = link;
        this.request = request;
        ranges = new ArrayDeque<>(request.ranges());
        next = ranges.getFirst().from();
        int room = link.maxPayloadBytes(link.topics().reply()) - REPLY_BYTES;
        maxGaps = Math.max(1, Math.min(MAX_GAPS, room / GAP_BYTES));
    }

    /** Gives the fields of the reply. If it is cut short, by very many gaps or by the request, {@code to} says where. */
    public static Map<String, Object> run(Outbox outbox, Link link, Request request) {
        try {
            return new Resend(outbox, link, request).run();
        } catch (IOException e) {
            throw new JobException("The history cannot be read (" + e.getMessage() + ").", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new JobException(CommandInbox.STOPPING, e);
        }
    }

    private Map<String, Object> run() throws IOException, InterruptedException {
        long from = next;
        long to = ranges.getLast().to();
        skipThrough(outbox.expiredThrough(), "expired");
        try (LogReader reader = outbox.readFrom(next)) {
            for (Entry entry; isOpen() && (entry = reader.next()) != null; ) {
                take(entry);
            }
        }
        skipThrough(to, NOT_STORED_YET);
        return Map.of(
                "epoch", requireNonNullElse(request.epoch(), outbox.epoch()),
                "from", from,
                "to", ranges.isEmpty() ? to : next - 1,
                "resent", sent,
                "gaps", gaps);
    }

    private boolean isOpen() {
        return !ranges.isEmpty() && gaps.size() < maxGaps && sent < request.maxResults();
    }

    private void take(Entry entry) throws InterruptedException {
        if (entry.seq() < next) {
            return;
        }
        switch (entry.kind()) {
            case GAP -> {
                Gap gap = Gap.decode(entry.payload());
                skipThrough(gap.from() - 1, NOT_STORED);
                skipThrough(gap.to(), gap.cause().wireName());
            }
            case RESULT -> send(entry, entry.seq(), link.topics().resent());
            case SUMMARY ->
                send(
                        entry,
                        fields(entry).get("from") instanceof Number first ? first.longValue() : entry.seq(),
                        link.topics().resentSummary());
            case HEADER -> {}
        }
    }

    /** The entry stands for the numbers from {@code firstSeq} to its own. */
    private void send(Entry entry, long firstSeq, String topic) throws InterruptedException {
        skipThrough(firstSeq - 1, NOT_STORED);
        if (!isOpen() || entry.seq() < next) {
            return;
        }
        if (request.epoch() != null
                && !request.epoch().equals(fields(entry).getOrDefault("epoch", Sequence.FIRST_RELEASE_EPOCH))) {
            skipThrough(entry.seq(), Gap.Cause.NEVER_ISSUED.wireName());
        } else if (entry.payload().length > link.maxPayloadBytes(topic)) {
            skipThrough(entry.seq(), Gap.Cause.TOO_LARGE.wireName());
        } else if (link.resend(new Message(topic, entry.payload(), false))) {
            sent++;
            advancePast(entry.seq());
        } else {
            throw new JobException("The link failed. Ask again.");
        }
    }

    private static Map<String, Object> fields(Entry entry) {
        return Json.parseObject(entry.payload(), "the outbox");
    }

    /** Of another epoch, nothing is known but what the history still holds. */
    private void skipThrough(long seq, String reason) {
        boolean otherEpoch = request.epoch() != null && !request.epoch().equals(outbox.epoch());
        while (isOpen() && next <= seq) {
            long last = Math.min(seq, ranges.getFirst().to());
            addGap(otherEpoch ? STATE_LOST : reason, last);
            advancePast(last);
        }
    }

    private void addGap(String reason, long last) {
        Map<String, Object> previous = gaps.isEmpty() ? null : gaps.get(gaps.size() - 1);
        if (previous != null
                && reason.equals(previous.get("reason"))
                && Long.valueOf(next - 1).equals(previous.get("to"))) {
            previous.put("to", last);
        } else {
            gaps.add(new TreeMap<>(Map.of("reason", reason, "from", next, "to", last)));
        }
    }

    private void advancePast(long seq) {
        while (!ranges.isEmpty() && ranges.getFirst().to() <= seq) {
            ranges.removeFirst();
        }
        next = ranges.isEmpty() ? seq + 1 : Math.max(seq + 1, ranges.getFirst().from());
    }
}
