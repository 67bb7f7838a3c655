package org.specklet.station.broker;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.MqttKeys;
import org.specklet.app.publish.BrokerSettings;
import org.specklet.app.rig.Configs;
import org.specklet.core.InputException;
import org.specklet.mqtt.Broker;
import org.specklet.mqtt.Topics;
import picocli.CommandLine.Option;

/** The broker, from an address or from a config's {@code [mqtt]} table. */
public final class BrokerOptions {
    @Option(names = "--broker", paramLabel = "URL", description = "The broker, as tcp://host:port or ssl://host:port.")
    private @Nullable String url;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "A config whose [mqtt] table gives the broker, its login and the topic prefix.")
    private @Nullable Path file;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Sets a key, such as mqtt.username. Repeatable.")
    private List<String> overrides = new ArrayList<>();

    /** A broker, and what the fleet's topics start with. */
    public record Target(Broker broker, String prefix) {
        public Topics topics(String device) {
            return new Topics(prefix, device);
        }
    }

    public Target load() {
        List<String> settings = new ArrayList<>(overrides);
        if (url != null) {
            settings.add(MqttKeys.BROKER.name() + "=" + url);
        }
        Config config = Config.load(Configs.SCHEMA, file, settings);
        Broker broker = BrokerSettings.read(config);
        if (broker == null) {
            throw new InputException("Name the broker with --broker URL, or with --config FILE and its mqtt.broker.");
        }
        return new Target(broker, config.get(MqttKeys.TOPIC_PREFIX));
    }

    /** Refuses what no device can be called, which would be a wildcard or a further level in a topic. */
    public static void requireDeviceId(String id) {
        if (!Topics.isDeviceId(id)) {
            throw new InputException("--device must be a device.id: 1 to 64 letters, digits, \"-\" or \"_\".");
        }
    }
}
