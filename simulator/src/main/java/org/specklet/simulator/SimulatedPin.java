package org.specklet.simulator;

import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.EdgeLog;
import org.specklet.core.bus.InputPin;
import org.specklet.core.bus.Ticker;

/** One GPIO line. The controller, a chip model or a test drives it; until then it follows its pull resistor. */
public final class SimulatedPin {
    private final Ticker ticker;
    private volatile Listener[] listeners = new Listener[0];
    private volatile @Nullable BooleanSupplier source;
    private volatile boolean high;
    private boolean driven;
    private long risingEdges;

    /** Called on the thread that changed the line. */
    @FunctionalInterface
    public interface Listener {
        void changed(boolean high);
    }

    SimulatedPin(Ticker ticker) {
        this.ticker = ticker;
    }

    public synchronized void onChange(Listener listener) {
        Listener[] more = Arrays.copyOf(listeners, listeners.length + 1);
        more[listeners.length] = listener;
        listeners = more;
    }

    /** Lets a chip model give the level whenever the line is looked at. */
    public void follow(BooleanSupplier level) {
        source = level;
    }

    public void drive(boolean level) {
        synchronized (this) {
            driven = true;
            if (level == high) {
                return;
            }
            high = level;
            risingEdges += level ? 1 : 0;
        }
        for (Listener listener : listeners) {
            listener.changed(level);
        }
    }

    public boolean isHigh() {
        refresh();
        return high;
    }

    /** How often it has gone high, for a test that counts pulses. */
    public synchronized long risingEdges() {
        return risingEdges;
    }

    private void refresh() {
        BooleanSupplier level = source;
        if (level != null) {
            drive(level.getAsBoolean());
        }
    }

    /** The line as the controller sees it. */
    synchronized InputPin asInput(Board.Pull pull, Board.Edge counted) {
        if (!driven) {
            high = pull == Board.Pull.UP;
        }
        EdgeLog log = new EdgeLog();
        onChange(level -> {
            if (counted == (level ? Board.Edge.RISING : Board.Edge.FALLING)) {
                log.add(ticker.nanos());
            }
        });
        return new InputPin() {
            @Override
            public boolean isHigh() {
                return SimulatedPin.this.isHigh();
            }

            @Override
            public long edges() {
                refresh();
                return log.count();
            }

            @Override
            public long edgeNanos(long edge) {
                return log.nanosOf(edge);
            }
        };
    }
}
