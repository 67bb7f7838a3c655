package org.specklet.app.rig;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.specklet.app.config.BenchKeys;
import org.specklet.app.config.ClassifierKeys;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.config.ImagingKeys;
import org.specklet.app.config.MqttKeys;
import org.specklet.app.config.PageKeys;
import org.specklet.app.config.Schema;

/** Loads a config against every key of the product, the simulator's included. */
public final class Configs {
    public static final Schema SCHEMA = new Schema(Stream.of(
                    DeviceKeys.SECTIONS,
                    ClassifierKeys.SECTIONS,
                    BenchKeys.SECTIONS,
                    PhotodiodeKeys.SECTIONS,
                    SimulatorKeys.SECTIONS,
                    ImagingKeys.SECTIONS,
                    MqttKeys.SECTIONS,
                    PageKeys.SECTIONS)
            .flatMap(List::stream)
            .toList());

    private Configs() {}

    /** Reads a file, then applies each {@code key=value} of {@code overrides}. */
    public static Config load(Path file, List<String> overrides) {
        return Config.load(SCHEMA, file, overrides);
    }
}
