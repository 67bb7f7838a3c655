package org.specklet.mqtt;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A bounded line of messages in flight, which leave it in the order that they joined. For one thread. */
final class Window {
    /** At 50 ms round trip, Paho's default of 10 would allow 200 a second. */
    static final int SIZE = 256;

    private final Deque<Flight> flights = new ArrayDeque<>();
    private final Deque<Flight> unsent = new ArrayDeque<>();
    private long movedNanos = System.nanoTime();

    boolean isEmpty() {
        return flights.isEmpty();
    }

    boolean hasRoom() {
        return flights.size() < SIZE;
    }

    void add(Flight flight) {
        flights.add(flight);
        unsent.add(flight);
    }

    /** The oldest flight that has to be sent, or sent again. */
    @Nullable
    Flight peekUnsent() {
        while (!unsent.isEmpty() && unsent.getFirst().isDelivered()) {
            unsent.removeFirst();
        }
        return unsent.peekFirst();
    }

    void markSent() {
        unsent.removeFirst().sentNanos = System.nanoTime();
    }

    /** Whether every flight before this one is delivered and gone. */
    boolean isFirst(Flight flight) {
        return flight.equals(flights.peekFirst());
    }

    /** Removes the first flight if it is delivered. */
    @Nullable
    Flight pollDelivered() {
        if (flights.isEmpty() || !flights.getFirst().isDelivered()) {
            return null;
        }
        movedNanos = System.nanoTime();
        return flights.removeFirst();
    }

    /** The first flight, if it was sent, and has held up the line, for this long. */
    @Nullable
    Flight overdue(Duration patience) {
        Flight first = flights.peekFirst();
        return first != null
                        && first.acknowledgement != null
                        && Reconnector.passed(patience, first.sentNanos)
                        && Reconnector.passed(patience, movedNanos)
                ? first
                : null;
    }

    /** Lines up again, in order, all that is not delivered. */
    void sendAgain() {
        unsent.clear();
        flights.stream().filter(flight -> !flight.isDelivered()).forEach(flight -> {
            flight.acknowledgement = null;
            unsent.add(flight);
        });
    }

    Stream<Flight> stream() {
        return flights.stream();
    }
}
