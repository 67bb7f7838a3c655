package org.specklet.station.send;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.MqttKeys;
import org.specklet.app.config.ValueType;
import org.specklet.cli.common.Limits;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.model.Model;
import org.specklet.core.store.Json;
import org.specklet.mqtt.Subscription;
import org.specklet.mqtt.Topics;
import org.specklet.mqtt.command.CommandInbox;
import org.specklet.mqtt.command.ModelPiece;
import org.specklet.station.broker.BrokerOptions;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "send",
        description = "Gives a command to one device or all, and prints each reply as a line of JSON.",
        footer = {
            "%nCommands:",
            "  pause, resume, recalibrate, rollback",
            "  install MODEL      Sends a model in checked pieces, and has it tried on the bench.",
            "  classify PATTERN   A pattern of values such as 1,0,0,1.",
            "  resend FROM TO     Has those results published again.",
            "  readings SEQ       The readings behind a result.",
            "  log [LINES]        The last lines of the device's log.",
            "%nExample:",
            "  specklet send --broker tcp://localhost:1883 --device all install new.model"
        })
public final class SendCommand implements Runnable {
    private static final String ALL = "all";
    private static final Duration QUICK = Duration.ofSeconds(15);
    private static final Duration SLOW = Duration.ofMinutes(10);
    private static final long MAX_TIMEOUT_SECONDS = Duration.ofDays(1).toSeconds();

    @Mixin
    private BrokerOptions brokerOptions;

    @Option(names = "--device", required = true, paramLabel = "ID", description = "A device's id, or `all`.")
    private String device;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "How long to wait for a reply. By default 15, or 600 for a command that may heal or resend.")
    private @Nullable Long timeoutSeconds;

    @Parameters(index = "0", paramLabel = "COMMAND", description = "One of those below.")
    private MqttKeys.Verb verb;

    @Parameters(index = "1..*", paramLabel = "ARGUMENT", description = "What the command takes.")
    private List<String> arguments = new ArrayList<>();

    /** Makes the dialogue with one device, given the largest payload that the broker takes. */
    @FunctionalInterface
    private interface Script {
        Dialogue with(Topics topics, int maxPayloadBytes);
    }

    /** A pattern may start with -1. */
    @Spec
    void configure(CommandSpec spec) {
        spec.parser().unmatchedOptionsArePositionalParams(true);
    }

    @Override
    public void run() {
        BrokerOptions.requireDeviceId(device);
        if (timeoutSeconds != null) {
            Limits.require("--timeout", timeoutSeconds, 1, MAX_TIMEOUT_SECONDS);
        }
        Script script = script();
        BrokerOptions.Target target = brokerOptions.load();
        Topics heard = target.topics(device.equals(ALL) ? Topics.ANY_DEVICE : device);
        try (Subscription subscription =
                Subscription.brief(target.broker(), List.of(heard.reply(), heard.status(), heard.health()))) {
            Dispatcher dispatcher = new Dispatcher(subscription, target.prefix());
            dispatcher.connect();
            Map<String, Dialogue> dialogues = new TreeMap<>();
            for (String id : device.equals(ALL) ? dispatcher.rollCall() : Set.of(device)) {
                Topics topics = target.topics(id);
                dialogues.put(id, script.with(topics, subscription.maxPayloadBytes(topics.install())));
            }
            if (dialogues.isEmpty()) {
                throw new JobException(
                        "The broker knows no device under " + target.prefix() + "/. Check mqtt.topic_prefix.");
            }
            converse(dispatcher, dialogues);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new JobException("Stopped before every reply had come.", e);
        }
    }

    private void converse(Dispatcher dispatcher, Map<String, Dialogue> dialogues) throws InterruptedException {
        List<Object> failed = new ArrayList<>();
        dispatcher.run(dialogues, timeout(), outcome -> {
            System.out.println(Json.write(outcome));
            if (!Boolean.TRUE.equals(outcome.get("ok"))) {
                failed.add(outcome.get("device"));
            }
        });
        if (!failed.isEmpty()) {
            throw new JobException("The command failed on " + failed.size() + " of " + dialogues.size() + " devices: "
                    + failed.stream().map(String::valueOf).collect(Collectors.joining(", ")) + ".");
        }
    }

    private Duration timeout() {
        if (timeoutSeconds != null) {
            return Duration.ofSeconds(timeoutSeconds);
        }
        return switch (verb) {
            case INSTALL, RECALIBRATE, ROLLBACK, RESEND -> SLOW;
            case CLASSIFY, PAUSE, RESUME, READINGS, LOG -> QUICK;
        };
    }

    /** Checks the arguments, before anything is sent. */
    private Script script() {
        return switch (verb) {
            case PAUSE, RESUME, RECALIBRATE, ROLLBACK -> {
                expect(0, "nothing");
                yield single(Map.of());
            }
            case CLASSIFY -> single(Map.of("pattern", pattern()));
            case RESEND -> {
                expect(2, "the first and the last seq");
                yield single(Map.of("from", number(0), "to", number(1)));
            }
            case LOG -> {
                expect(Math.min(1, arguments.size()), "at most a number of lines");
                yield single(arguments.isEmpty() ? Map.of() : Map.of("lines", number(0)));
            }
            case READINGS -> {
                expect(1, "a seq");
                long seq = number(0);
                yield (topics, unused) -> new Dialogue.Readings(topics, seq);
            }
            case INSTALL -> {
                expect(1, "a model file");
                yield upload(Path.of(arguments.get(0)));
            }
        };
    }

    private Script single(Map<String, Object> given) {
        Map<String, Object> fields = new HashMap<>(given);
        fields.put("command", ValueType.spelling(verb));
        return (topics, unused) -> new Dialogue.Single(topics, fields);
    }

    private static Script upload(Path model) {
        try {
            if (Files.size(model) > CommandInbox.MAX_MODEL_BYTES) {
                throw new InputException(model + ": is larger than a device takes ("
                        + (CommandInbox.MAX_MODEL_BYTES >> 20) + " MB). Copy it to the device instead.");
            }
            Logger.info("Sending model {}", Model.load(model).id());
            byte[] file = Files.readAllBytes(model);
            byte[] sha256 = ModelPiece.sha256(file);
            return (topics, maxPayloadBytes) -> new Dialogue.Upload(topics, file, sha256, maxPayloadBytes);
        } catch (IOException e) {
            throw InputException.unreadable(model, e);
        }
    }

    private List<Integer> pattern() {
        List<String> values = Stream.of(String.join(",", arguments).split("[\\s,;\\[\\]]+", -1))
                .filter(value -> !value.isEmpty())
                .toList();
        if (values.isEmpty() || !values.stream().allMatch(value -> value.matches("[+-]?1|0"))) {
            throw usage("a pattern of 1 and -1, or of 1 and 0");
        }
        return values.stream().map(Integer::valueOf).toList();
    }

    private long number(int index) {
        if (!arguments.get(index).matches("0*[1-9]\\d{0,14}")) {
            throw usage("whole numbers from 1");
        }
        return Long.parseLong(arguments.get(index));
    }

    private void expect(int count, String what) {
        if (arguments.size() != count) {
            throw usage(what);
        }
    }

    private InputException usage(String what) {
        return new InputException("`" + ValueType.spelling(verb) + "` takes " + what + ". See `specklet send --help`.");
    }
}
