package org.specklet.app.publish;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.specklet.app.config.MqttKeys;
import org.specklet.app.config.ValueType;
import org.specklet.app.device.DeviceControl;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.model.Model;
import org.specklet.mqtt.Link;
import org.specklet.mqtt.Message;
import org.specklet.mqtt.Topics;
import org.specklet.mqtt.command.CommandInbox;
import org.specklet.mqtt.command.ModelPiece;
import org.tinylog.Logger;

/** Carries commands out, if the config allows them, and replies to each. The inbox's thread owns it. */
final class RemoteControl implements CommandInbox.Handler, AutoCloseable {
    private final DeviceControl device;
    private final List<MqttKeys.Verb> allowed;
    private final Topics topics;
    private final CommandIds ids;
    private final Lookups lookups;
    private final Replies replies;
    private final Installer installer;

    RemoteControl(Link link, DeviceControl device, List<MqttKeys.Verb> allowed, CommandIds ids, Lookups lookups) {
        this.device = device;
        this.allowed = allowed;
        this.ids = ids;
        this.lookups = lookups;
        topics = link.topics();
        replies = new Replies(link);
        installer = new Installer(device, replies);
    }

    @Override
    public String kind(byte[] command) {
        try {
            return ValueType.spelling(RemoteCommand.parse(command).verb());
        } catch (InputException e) {
            return "malformed";
        }
    }

    @Override
    public boolean takesModels() {
        return allowed.contains(MqttKeys.Verb.INSTALL);
    }

    @Override
    public void refuse(@Nullable Message message, String why) {
        replies.refuse(message == null ? null : idOf(message), why);
    }

    private @Nullable Object idOf(Message message) {
        try {
            if (message.topic().equals(topics.install())) {
                ModelPiece piece = ModelPiece.decode(message.payload());
                return piece == null ? null : piece.id();
            }
            return RemoteCommand.parse(message.payload()).id();
        } catch (InputException malformed) {
            return null;
        }
    }

    @Override
    public void obey(Message message) {
        try {
            if (message.topic().equals(topics.install())) {
                installer.take(message.payload());
            } else {
                obey(RemoteCommand.parse(message.payload()));
            }
        } catch (InputException | JobException e) {
            refuse(message, String.valueOf(e.getMessage()));
        }
    }

    private void obey(RemoteCommand command) {
        Object id = command.id();
        if (id == null) {
            throw new InputException(
                    "Give the command an \"id\" of its own, of 1 to 64 characters, so that a repeat acts once.");
        }
        CompletableFuture<Map<String, Object>> earlier = ids.earlier(id.toString());
        replies.sendWhenReady(id, earlier != null ? earlier : start(command, id.toString()), earlier != null);
    }

    private CompletableFuture<Map<String, Object>> start(RemoteCommand command, String id) {
        MqttKeys.Verb verb = command.verb();
        if (!allowed.contains(verb)) {
            throw new InputException("mqtt.commands does not allow \"" + ValueType.spelling(verb) + "\".");
        }
        return switch (verb) {
            case CLASSIFY -> answer(id, classify(command));
            case RESEND -> answer(id, lookups.resend(command.resend()));
            case READINGS -> replies.of(lookups.readings(command.seq(), command.offset()), reply -> {});
            case LOG -> replies.of(lookups.log(command.lines()), reply -> {});
            // The laser goes off before anything is written, so that a hung card cannot delay it.
            case PAUSE -> change(verb, id, device.pause());
            case RESUME -> change(verb, id, once(id, device::resume));
            case RECALIBRATE -> change(verb, id, once(id, device::recalibrate));
            case ROLLBACK -> change(verb, id, once(id, installer::rollBack));
            case INSTALL -> throw new InputException("Publish the model file itself on " + topics.install() + ".");
        };
    }

    private CompletableFuture<Map<String, Object>> classify(RemoteCommand command) {
        Model model = device.model();
        return device.classify(model.widen(command.pattern(model.bench().levels())))
                .thenApply(result -> Map.of("result", result.fields()));
    }

    private CompletableFuture<String> once(String id, Supplier<CompletableFuture<String>> action) {
        ids.keepOverRestarts(id);
        return action.get();
    }

    private CompletableFuture<Map<String, Object>> answer(String id, CompletableFuture<Map<String, Object>> outcome) {
        CompletableFuture<Map<String, Object>> reply = replies.of(outcome, unused -> {});
        ids.note(id, reply);
        return reply;
    }

    private CompletableFuture<Map<String, Object>> change(
            MqttKeys.Verb verb, String id, CompletableFuture<String> sentence) {
        Logger.info("Taking the command {}", ValueType.spelling(verb));
        CompletableFuture<Map<String, Object>> reply = replies.of(
                sentence.thenApply(text -> Map.of("message", text)), fields -> ids.keepOverRestarts(id, fields));
        ids.note(id, reply);
        return reply;
    }

    /** Frees what an abandoned transfer holds. Any thread may call it. */
    void tidy() {
        installer.tidy();
    }

    /** Answers every command that still waits, and joins the threads. */
    @Override
    public void close() {
        try (replies) {
            lookups.close();
        }
    }
}
