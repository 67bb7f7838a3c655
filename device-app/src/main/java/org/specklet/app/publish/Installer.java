package org.specklet.app.publish;

import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.specklet.app.device.DeviceControl;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.model.Model;
import org.specklet.mqtt.command.CommandInbox;
import org.specklet.mqtt.command.ModelAssembly;
import org.specklet.mqtt.command.ModelPiece;
import org.tinylog.Logger;

/** Takes models, whole or in pieces, and hands each to the device once. The inbox's thread owns it. */
final class Installer {
    private final DeviceControl device;
    private final Replies replies;
    private final ModelAssembly assembly = new ModelAssembly(CommandInbox.maxModelBytes(), System::nanoTime);
    private @Nullable String modelId;
    private @Nullable String lastPieceId;
    private CompletableFuture<Map<String, Object>> reply = CompletableFuture.completedFuture(Map.of());

    Installer(DeviceControl device, Replies replies) {
        this.device = device;
        this.replies = replies;
    }

    /** The reply to a whole model has the model's id, and that to a piece has the piece's. */
    void take(byte[] payload) {
        ModelPiece piece = ModelPiece.decode(payload);
        if (piece == null) {
            install(payload, null);
        } else if (piece.id().equals(lastPieceId)) {
            replies.sendWhenReady(piece.id(), reply, true);
        } else {
            ModelAssembly.Progress progress = assembly.add(piece);
            if (progress.file() == null) {
                replies.send(piece.id(), Replies.success(Map.of("received", progress.receivedBytes())), false);
            } else {
                install(progress.file(), piece.id());
            }
        }
    }

    /** Installing a model twice in a row would lose the model to roll back to. */
    private void install(byte[] file, @Nullable String pieceId) {
        Model model = read(file);
        boolean refused = reply.isDone() && Boolean.FALSE.equals(reply.join().get("ok"));
        boolean repeated = model.id().equals(modelId) && !refused;
        if (!repeated) {
            if (!reply.isDone()) {
                throw new JobException("Another model is being installed.");
            }
            Logger.info("Taking the command to install model {}", model.id());
            modelId = model.id();
            reply = replies.of(
                    device.install(model).thenApply(text -> Map.of("message", text, "model", model.id())),
                    unused -> {});
        }
        lastPieceId = pieceId;
        replies.sendWhenReady(requireNonNullElse(pieceId, model.id()), reply, repeated);
    }

    private static Model read(byte[] file) {
        try {
            return Model.read(new ByteArrayInputStream(file), "The message", 2 * CommandInbox.maxModelBytes());
        } catch (IOException e) {
            throw new InputException("The message is no model.", e);
        }
    }

    CompletableFuture<String> rollBack() {
        modelId = null;
        return device.rollBack();
    }

    /** Any thread may call it. */
    void tidy() {
        assembly.expire();
    }
}
