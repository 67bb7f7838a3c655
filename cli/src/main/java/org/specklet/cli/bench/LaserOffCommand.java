package org.specklet.cli.bench;

import java.util.List;
import java.util.stream.Stream;
import org.specklet.app.config.BenchKeys;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.rig.Configs;
import org.specklet.app.rig.LaserWiring;
import org.specklet.cli.common.ConfigOptions;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** A GPIO line stays driven after its process is killed, so the service runs this after every stop. */
@Command(
        name = "laser-off",
        description = "Drives the laser's line, the gates and the ready pin low, as after a crash.",
        footer = {"%nExample:", "  specklet laser-off --config bench.toml"})
public final class LaserOffCommand implements Runnable {
    @Mixin
    private ConfigOptions options;

    @Override
    public void run() {
        Config config = Config.loadOnly(Configs.SCHEMA, options.file(), List.of(BenchKeys.LASER_PIN));
        int pin = config.get(BenchKeys.LASER_PIN);
        if (config.simulated()) {
            Logger.info("The bench is simulated, so its laser went with its process");
            return;
        }
        LaserWiring.forceLow(List.of(pin));
        Logger.info("The laser's line, GPIO {}, is low", pin);
        dropGates();
    }

    /** Read apart from the laser's pin, so that a mistake among them cannot leave the laser lit. */
    private void dropGates() {
        Config config =
                Config.loadOnly(Configs.SCHEMA, options.file(), List.of(DeviceKeys.OUTPUT_PIN, DeviceKeys.READY_PIN));
        List<Integer> pins = Stream.concat(
                        Stream.ofNullable(config.find(DeviceKeys.READY_PIN)),
                        config.each(DeviceKeys.OUTPUT).stream().map(table -> table.get(DeviceKeys.OUTPUT_PIN)))
                .toList();
        if (!pins.isEmpty()) {
            LaserWiring.forceLow(pins);
            Logger.info("The gates and the ready pin, GPIO {}, are low", pins);
        }
    }
}
