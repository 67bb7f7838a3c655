package org.specklet.app.config;

import java.nio.file.Path;
import java.util.List;
import org.specklet.mqtt.Topics;

/** The broker, the outbox and remote control. */
public final class MqttKeys {
    public static final Section MQTT = Section.single("mqtt", "Where results go.");
    public static final Key<String> BROKER = MQTT.key(
            "broker",
            ValueType.TEXT,
            "The broker, as `tcp://host:port` or `ssl://host:port`. Without it nothing is published.");
    private static final ValueType<String> TOPIC = new ValueType<>(
            "up to 200 characters with no \"+\" or \"#\", and no \"/\" at the end, in quotes",
            (raw, folder) ->
                    raw instanceof String text && text.matches("(?!\\$)[^+#\\p{Cntrl}]{1,200}(?<!/)") ? text : null);
    private static final ValueType<String> CLIENT = new ValueType<>(
            "1 to 128 characters, in quotes",
            (raw, folder) -> raw instanceof String text && text.matches("\\P{Cntrl}{1,128}") ? text : null);

    public static final Key<String> TOPIC_PREFIX = MQTT.key(
            "topic_prefix", TOPIC, Topics.DEFAULT_PREFIX, "What every topic starts with, before the device's id.");
    public static final Key<String> CLIENT_ID =
            MQTT.key("client_id", CLIENT, "The device's client id at the broker. By default `specklet-<device.id>`.");
    public static final Key<String> USERNAME = MQTT.key("username", ValueType.TEXT, "The login at the broker.");
    public static final Key<Path> PASSWORD_FILE = MQTT.key(
            "password_file",
            ValueType.PATH,
            "A file that holds the password. By default, the systemd credential `mqtt-password`.");
    public static final Key<Path> CA_FILE = MQTT.key(
            "ca_file", ValueType.PATH, "The PEM certificates to trust for `ssl://`. By default, the system's.");
    public static final Key<Path> CERT_FILE =
            MQTT.key("cert_file", ValueType.PATH, "This device's PEM certificate, if the broker asks for one.");
    public static final Key<Path> KEY_FILE = MQTT.key(
            "key_file", ValueType.PATH, "Its private key, as PEM with no passphrase. By default it is in `cert_file`.");

    /** Which results go out. */
    public enum Publish {
        ALL,
        CHANGES,
        SUMMARIES
    }

    public static final Key<Publish> PUBLISH = MQTT.key(
            "publish",
            ValueType.choice(Publish.class),
            Publish.ALL,
            "Every result, those whose label or reason changed, or only counts.");
    public static final Key<Double> SUMMARY_SECONDS =
            MQTT.key("summary_seconds", ValueType.decimal(1, 86_400), 10.0, "The time that a summary covers.");
    public static final Key<Double> HEALTH_SECONDS = MQTT.key(
            "health_seconds",
            ValueType.decimal(1, 86_400),
            10.0,
            "The longest time between health messages. A change sends one within a second.");
    public static final Key<Boolean> HOME_ASSISTANT =
            MQTT.key("home_assistant", ValueType.FLAG, true, "Announces the device to Home Assistant.");

    /** What can be asked of a device over MQTT. */
    public enum Verb {
        CLASSIFY,
        PAUSE,
        RESUME,
        RECALIBRATE,
        INSTALL,
        ROLLBACK,
        RESEND,
        READINGS,
        LOG
    }

    private static final ValueType<List<Verb>> VERBS = ValueType.listOf(ValueType.choice(Verb.class));
    public static final Key<List<Verb>> COMMANDS = MQTT.key(
            "commands",
            new ValueType<>(
                    VERBS.expected() + "; or true for all",
                    (raw, folder) -> raw instanceof Boolean all
                            ? (all ? List.of(Verb.values()) : List.of())
                            : VERBS.parser().parse(raw, folder)),
            List.of(Verb.RESEND),
            "The remote commands that are obeyed. Anyone who may publish on the command topic can give them. A collector needs `resend`.");

    public static final Key<Integer> KEEP_ALIVE_SECONDS = MQTT.key(
            "keep_alive_seconds",
            ValueType.integer(1, 3600),
            30,
            "A link that is silent for this long is tested, or given up if it owes an acknowledgement.");
    public static final Key<Boolean> PROVE_DELIVERY = MQTT.key(
            "prove_delivery",
            ValueType.FLAG,
            true,
            "Holds each result in the outbox until the broker is seen to pass it on.");
    public static final Key<Integer> BACKLOG_PER_SECOND = MQTT.key(
            "backlog_per_second",
            ValueType.integer(1, 1_000_000),
            300,
            "How fast waiting and resent results go out, on top of the new ones. More can overrun a slow subscriber.");
    public static final Key<Integer> OUTBOX_MB = MQTT.key(
            "outbox_mb",
            ValueType.integer(1, 16_384),
            64,
            "Disk space for results that wait for the broker. Past it the oldest are dropped.");
    public static final Key<Integer> HISTORY_MB = MQTT.key(
            "history_mb",
            ValueType.integer(1, 16_384),
            16,
            "Disk space for delivered results, which can be sent again.");

    public static final List<Section> SECTIONS = List.of(MQTT);

    private MqttKeys() {}
}
