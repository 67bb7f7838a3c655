package org.specklet.cli.bench;

import org.specklet.app.rig.LaserWiring;
import org.specklet.cli.common.ConfigOptions;
import org.specklet.gpio.TripLatch;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The only way to undo a trip. No remote command can. */
@Command(
        name = "clear",
        description = "Clears a latched laser trip. A running device then lights the laser, if the interlock is shut.",
        footer = {"%nExample:", "  specklet clear --config bench.toml"})
public final class ClearCommand implements Runnable {
    @Mixin
    private ConfigOptions options;

    @Override
    public void run() {
        TripLatch latch = LaserWiring.latch(options.load());
        if (!latch.isSet()) {
            Logger.info("No trip is latched in {}", latch.file());
            return;
        }
        String cause = latch.cause();
        latch.clear();
        Logger.info("Cleared the trip: {}", cause);
    }
}
