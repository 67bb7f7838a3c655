package org.specklet.app.rig;

import java.util.List;
import org.specklet.app.config.BenchKeys;
import org.specklet.app.config.Config;
import org.specklet.app.state.StateDirectory;
import org.specklet.core.bus.Board;
import org.specklet.core.bus.OutputPin;
import org.specklet.gpio.Interlock;
import org.specklet.gpio.LaserLine;
import org.specklet.gpio.TripLatch;
import org.specklet.gpio.pi.PiBoard;

/** The laser's line, interlock and latch, as the config gives them. */
public final class LaserWiring {
    private LaserWiring() {}

    /** One pin, or none. A real bench must say which. */
    static List<Integer> interlockPins(Config config) {
        return config.simulated() && !config.has(BenchKeys.INTERLOCK) ? List.of() : config.get(BenchKeys.INTERLOCK);
    }

    public static TripLatch latch(Config config) {
        return new TripLatch(StateDirectory.locate(config).resolve("laser-trip.json"));
    }

    /** For a real board whose process has died with these lines still driven. */
    public static void forceLow(List<Integer> pins) {
        try (Board board = PiBoard.open()) {
            pins.forEach(pin -> board.outputPin(pin, false).set(false));
        }
    }

    static LaserLine open(Config config, Board board) {
        OutputPin pin = board.outputPin(config.get(BenchKeys.LASER_PIN), false);
        List<Integer> interlock = interlockPins(config);
        return new LaserLine(
                pin,
                interlock.isEmpty() ? null : new Interlock(board, interlock.get(0)),
                latch(config),
                board.ticker());
    }
}
