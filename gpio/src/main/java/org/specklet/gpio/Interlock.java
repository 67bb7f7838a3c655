package org.specklet.gpio;

import org.specklet.core.bus.Board;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.InputPin;

/** A switch that ties a pulled-up pin to ground while the enclosure is shut, so that a cut wire reads as open. */
public final class Interlock {
    private final InputPin pin;
    private long openings;

    public Interlock(Board board, int pin) {
        this(board.inputPin(pin, Board.Pull.UP, Board.Edge.RISING));
    }

    Interlock(InputPin pin) {
        this.pin = pin;
        this.openings = this.pin.edges();
    }

    /** Asks the line itself, which costs a system call. A line that cannot be read is open. */
    public boolean isOpen() {
        try {
            return pin.isHigh();
        } catch (BusException e) {
            return true;
        }
    }

    /** Whether it has opened since the last call, however briefly. Costs no system call. */
    boolean hasOpened() {
        long before = openings;
        openings = pin.edges();
        return openings != before;
    }
}
