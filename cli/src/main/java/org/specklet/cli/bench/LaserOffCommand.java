package org.specklet.cli.bench;

import org.specklet.app.config.BenchKeys;
import org.specklet.app.config.Config;
import org.specklet.app.rig.Configs;
import org.specklet.app.rig.LaserWiring;
import org.specklet.cli.common.ConfigOptions;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** A GPIO line stays driven after its process is killed, so the service runs this after every stop. */
@Command(
        name = "laser-off",
        description = "Drives the laser's line low, as after a crash.",
        footer = {"%nExample:", "  specklet laser-off --config bench.toml"})
public final class LaserOffCommand implements Runnable {
    @Mixin
    private ConfigOptions options;

    @Override
    public void run() {
        Config config = Config.loadOnly(Configs.SCHEMA, options.file(), BenchKeys.LASER_PIN);
        int pin = config.get(BenchKeys.LASER_PIN);
        if (config.simulated()) {
            Logger.info("The bench is simulated, so its laser went with its process");
            return;
        }
        LaserWiring.forceOff(pin);
        Logger.info("The laser's line, GPIO {}, is low", pin);
    }
}
