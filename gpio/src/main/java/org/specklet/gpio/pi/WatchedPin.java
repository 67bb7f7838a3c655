package org.specklet.gpio.pi;

import com.pi4j.library.gpiod.internal.GpioLine;
import com.pi4j.library.gpiod.internal.GpioLineEvent;
import com.pi4j.library.gpiod.internal.LineRequestFlag;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Threads;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.EdgeLog;
import org.specklet.core.bus.InputPin;

/**
 * A GPIO input, with a thread that counts its edges. Pi4J's own input loses short pulses: it asks for both edges, which
 * the kernel names by the level that it reads afterwards, and then drops a state that repeats. So this takes the
 * events of one edge straight from Pi4J's line.
 */
final class WatchedPin implements InputPin, AutoCloseable {
    private static final String CONSUMER = "specklet";

    /** Bounds how long closing waits for the thread. */
    private static final long WAIT_NANOS = 50_000_000;

    private static final Duration CLOSING = Duration.ofSeconds(5);

    private final int pin;
    private final GpioLine line;
    private final EdgeLog log = new EdgeLog();
    private final @Nullable Thread watcher;
    private volatile boolean closed;
    private volatile @Nullable RuntimeException failure;

    /** The thread reads each event into {@code event}. */
    WatchedPin(int pin, GpioLine line, GpioLineEvent event, Board.Pull pull, Board.Edge counted) {
        this.pin = pin;
        this.line = line;
        int bias = bias(pull).getVal();
        switch (counted) {
            case RISING -> line.requestRisingEdgeEventsFlags(CONSUMER, bias);
            case FALLING -> line.requestFallingEdgeEventsFlags(CONSUMER, bias);
            case NONE -> line.requestInputFlags(CONSUMER, bias);
        }
        this.watcher = counted == Board.Edge.NONE ? null : Threads.start("gpio-" + pin, () -> countEdges(event));
    }

    private static LineRequestFlag bias(Board.Pull pull) {
        return switch (pull) {
            case UP -> LineRequestFlag.BIAS_PULL_UP;
            case DOWN -> LineRequestFlag.BIAS_PULL_DOWN;
            case NONE -> LineRequestFlag.BIAS_DISABLE;
        };
    }

    private void countEdges(GpioLineEvent event) {
        try {
            while (!closed) {
                if (line.eventWait(WAIT_NANOS)) {
                    line.eventRead(event);
                    log.add(System.nanoTime());
                }
            }
        } catch (RuntimeException e) {
            failure = e;
        }
    }

    /** A line whose edges are no longer counted must not pass for a quiet one, so it cannot be read either. */
    @Override
    public boolean isHigh() {
        if (failure != null) {
            throw new BusException("The edges of GPIO " + pin + " cannot be read.", failure);
        }
        try {
            return line.getValue() != 0;
        } catch (RuntimeException e) {
            throw new BusException("GPIO " + pin + " cannot be read.", e);
        }
    }

    @Override
    public long edges() {
        return log.count();
    }

    @Override
    public long edgeNanos(long edge) {
        return log.nanosOf(edge);
    }

    /** Ends the thread, which must be gone before Pi4J frees the line and the event. */
    @Override
    public void close() {
        closed = true;
        if (watcher != null) {
            Threads.join(watcher, CLOSING);
        }
    }
}
