package org.specklet.app.publish;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.Config;
import org.specklet.app.config.DeviceKeys;
import org.specklet.app.config.Key;
import org.specklet.app.config.MqttKeys;
import org.specklet.core.InputException;
import org.specklet.mqtt.Broker;
import org.specklet.mqtt.Link;
import org.specklet.mqtt.Tls;
import org.specklet.mqtt.Topics;

/** Turns the config into a {@link Broker}. No message here repeats the address, which may hold a password by mistake. */
public final class BrokerSettings {
    private static final java.util.regex.Pattern ADDRESS = java.util.regex.Pattern.compile(
            "(?i)(tcp|mqtt|ssl|mqtts)://([a-z0-9._-]+|\\[[0-9a-f:.]+])(?::(\\d{1,5}))?/?");

    private static final int PLAIN_PORT = 1883;
    private static final int TLS_PORT = 8883;
    private static final String CREDENTIAL = "mqtt-password";

    private BrokerSettings() {}

    /** Null if the config names no broker. */
    static Link.@Nullable Settings link(Config config) {
        Broker broker = read(config);
        if (broker == null) {
            return null;
        }
        String device = config.get(DeviceKeys.ID);
        return new Link.Settings(
                broker,
                requireNonNullElse(config.find(MqttKeys.CLIENT_ID), "specklet-" + device),
                new Topics(config.get(MqttKeys.TOPIC_PREFIX), device),
                config.get(MqttKeys.PROVE_DELIVERY),
                config.get(MqttKeys.BACKLOG_PER_SECOND));
    }

    /** Null if the config names no broker. */
    public static @Nullable Broker read(Config config) {
        String address = config.find(MqttKeys.BROKER);
        if (address == null) {
            return null;
        }
        Matcher parts = ADDRESS.matcher(address.strip());
        if (!parts.matches()) {
            throw config.error(
                    MqttKeys.BROKER,
                    "must be tcp://host:port or ssl://host:port. A login goes in mqtt.username and mqtt.password_file.");
        }
        boolean secure = Set.of("ssl", "mqtts").contains(parts.group(1).toLowerCase(Locale.ROOT));
        int usualPort = secure ? TLS_PORT : PLAIN_PORT;
        int port = parts.group(3) == null ? usualPort : Integer.parseInt(parts.group(3));
        if (port < 1 || port > 65_535) {
            throw config.error(MqttKeys.BROKER, "must have a port from 1 to 65535.");
        }
        for (Key<Path> key : List.of(MqttKeys.CA_FILE, MqttKeys.CERT_FILE, MqttKeys.KEY_FILE)) {
            if (!secure && config.has(key)) {
                throw config.error(key, "is set, but mqtt.broker is not encrypted. Start that with ssl://.");
            }
        }
        Path certificate =
                config.has(MqttKeys.KEY_FILE) ? config.get(MqttKeys.CERT_FILE) : config.find(MqttKeys.CERT_FILE);
        String username =
                config.has(MqttKeys.PASSWORD_FILE) ? config.get(MqttKeys.USERNAME) : config.find(MqttKeys.USERNAME);
        return new Broker(
                parts.group(2),
                port,
                secure ? Tls.context(config.find(MqttKeys.CA_FILE), certificate, config.find(MqttKeys.KEY_FILE)) : null,
                username,
                username == null ? null : password(config),
                Duration.ofSeconds(config.get(MqttKeys.KEEP_ALIVE_SECONDS)));
    }

    private static @Nullable String password(Config config) {
        Path file = config.find(MqttKeys.PASSWORD_FILE);
        String credentials = System.getenv("CREDENTIALS_DIRECTORY");
        if (file == null && credentials != null && Files.exists(Path.of(credentials, CREDENTIAL))) {
            file = Path.of(credentials, CREDENTIAL);
        }
        try {
            return file == null
                    ? null
                    : Files.readString(file)
                            .replaceFirst("^\uFEFF", "")
                            .lines()
                            .findFirst()
                            .orElse("");
        } catch (IOException e) {
            throw InputException.unreadable(requireNonNull(file), e);
        }
    }
}
