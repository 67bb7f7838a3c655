package org.specklet.mqtt.command;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.specklet.mqtt.TokenBucket;

/**
 * Bounds the rate of commands, and how many wait, for each kind apart, so that a flood of one kind costs no other its
 * turn. Any thread may use it.
 */
final class CommandLimiter {
    private final LongSupplier nanos;
    private final Map<String, Lane> lanes = new HashMap<>();
    private String lastAdmitted = "";

    private static final class Lane {
        final TokenBucket rate;
        int waiting;

        Lane(LongSupplier nanos) {
            rate = new TokenBucket(CommandInbox.COMMANDS_PER_SECOND, CommandInbox.BURST, nanos);
        }
    }

    CommandLimiter(LongSupplier nanos) {
        this.nanos = nanos;
    }

    /** A pause is refused only right behind another pause, which has the same effect. */
    synchronized boolean admit(String kind) {
        Lane lane = lanes.computeIfAbsent(kind, unused -> new Lane(nanos));
        boolean admitted = (lane.waiting < CommandInbox.BURST && lane.rate.take())
                || (kind.equals(CommandInbox.PAUSE) && !lastAdmitted.equals(CommandInbox.PAUSE));
        if (admitted) {
            lane.waiting++;
            lastAdmitted = kind;
        }
        return admitted;
    }

    synchronized void done(String kind) {
        requireNonNull(lanes.get(kind)).waiting--;
    }
}
