package org.specklet.app.rig;

import java.nio.file.Path;
import java.util.List;
import org.specklet.app.config.BenchKeys;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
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
        Path state = StateDirectory.locate(config);
        String command = "specklet clear --config "
                + shellWord(Path.of(config.source()).toAbsolutePath().normalize());
        // Unless the file names it, the state lies where this process's user and options put it.
        if (!config.isInFile(DeviceKeys.STATE_DIR)) {
            command += " --set " + shellWord("device.state_dir=" + (config.simulated() ? state.getParent() : state));
        }
        return new TripLatch(state.resolve("laser-trip.json"), command);
    }

    private static String shellWord(Object word) {
        String text = word.toString();
        return text.matches("[\\w./=-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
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
