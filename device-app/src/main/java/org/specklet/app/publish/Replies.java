package org.specklet.app.publish;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.specklet.core.JobException;
import org.specklet.core.Threads;
import org.specklet.core.store.Json;
import org.specklet.mqtt.Link;
import org.specklet.mqtt.Message;
import org.specklet.mqtt.command.CommandInbox;

/**
 * Turns each command's outcome into its reply and sends it. That happens on a thread of its own, since an outcome may
 * complete on the bench thread, which must not wait on the disk.
 */
final class Replies implements AutoCloseable {
    private static final Duration JOIN_DEADLINE = Duration.ofSeconds(5);

    private final Link link;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(Threads.daemons("command-replies"));
    private final Set<CompletableFuture<?>> awaited = ConcurrentHashMap.newKeySet();

    Replies(Link link) {
        this.link = link;
    }

    static Map<String, Object> refusal(String why) {
        Map<String, Object> reply = new LinkedHashMap<>();
        reply.put("ok", false);
        reply.put("error", why);
        return reply;
    }

    /** The reply to an outcome, good or bad. {@code keep} sees it first. */
    @SuppressWarnings("CollectionUndefinedEquality") // A future equals only itself, which is what is wanted.
    CompletableFuture<Map<String, Object>> of(
            CompletableFuture<Map<String, Object>> outcome, Consumer<Map<String, Object>> keep) {
        awaited.add(outcome);
        return outcome.handleAsync(
                (fields, failure) -> {
                    awaited.remove(outcome);
                    Map<String, Object> reply = failure == null ? success(fields) : refusal(reason(failure));
                    keep.accept(reply);
                    return reply;
                },
                thread);
    }

    static Map<String, Object> success(Map<String, Object> fields) {
        Map<String, Object> reply = new LinkedHashMap<>();
        reply.put("ok", true);
        reply.putAll(new TreeMap<>(fields));
        return reply;
    }

    private static String reason(Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : null;
        return String.valueOf(requireNonNullElse(cause, failure).getMessage());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The stage only sends the reply.
    void sendWhenReady(Object id, CompletableFuture<Map<String, Object>> reply, boolean repeated) {
        reply.thenAccept(fields -> send(id, fields, repeated));
    }

    void refuse(@Nullable Object id, String why) {
        send(id, refusal(why), false);
    }

    void send(@Nullable Object id, Map<String, Object> fields, boolean repeated) {
        Message message = message(id, fields, repeated);
        if (message.payload().length > link.maxPayloadBytes(message.topic())) {
            message = message(id, refusal("The reply is larger than the broker allows."), repeated);
        }
        link.offer(message);
    }

    private Message message(@Nullable Object id, Map<String, Object> fields, boolean repeated) {
        Map<String, @Nullable Object> reply = new LinkedHashMap<>();
        reply.put("id", id);
        reply.putAll(fields);
        if (repeated) {
            reply.put("repeated", true);
        }
        return Message.of(link.topics().reply(), Json.write(reply));
    }

    /** Refuses whatever is still awaited, and joins the thread. */
    @Override
    public void close() {
        awaited.forEach(outcome -> outcome.completeExceptionally(new JobException(CommandInbox.STOPPING)));
        Threads.join(thread, JOIN_DEADLINE);
    }
}
