package org.specklet.app.publish;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.store.AtomicFile;
import org.specklet.core.store.Json;
import org.tinylog.Logger;

/**
 * The commands seen lately and their replies, so that a repeated one acts once and gets the same answer. Those that
 * change the device are remembered over restarts. Any thread may use it.
 */
final class CommandIds {
    /** Version 1 held the ids alone. */
    private static final int VERSION = 2;

    private static final int LASTING = 256;
    private static final int RECENT = 1024;
    private static final Map<String, Object> UNKNOWN = Replies.refusal(
            "This command was taken before a restart, and how it ended is not known. See the device's health.");

    private final Path file;
    private final Map<String, Map<?, ?>> lasting = new LinkedHashMap<>();
    private final Map<String, CompletableFuture<Map<String, Object>>> recent = new LinkedHashMap<>();
    /** Held while the file is written, so that a slow disk does not hold up {@link #earlier}. */
    private final Object saving = new Object();

    CommandIds(Path file) {
        this.file = file;
        try {
            if (Files.exists(file)) {
                load(Json.parseObject(Files.readAllBytes(file), file.toString()));
            }
        } catch (IOException | InputException e) {
            Logger.warn("Commands from before this start are forgotten: {}", e.getMessage());
        }
    }

    private void load(Map<String, Object> stored) {
        Map<?, ?> replies = stored.get("replies") instanceof Map<?, ?> known ? known : Map.of();
        if (stored.get("ids") instanceof List<?> ids) {
            ids.forEach(id ->
                    lasting.put(String.valueOf(id), replies.get(id) instanceof Map<?, ?> reply ? reply : UNKNOWN));
        }
    }

    /** The reply to an earlier command with this id, or null. */
    synchronized @Nullable CompletableFuture<Map<String, Object>> earlier(String id) {
        Map<?, ?> stored = lasting.get(id);
        if (recent.containsKey(id) || stored == null) {
            return recent.get(id);
        }
        Map<String, Object> reply = new LinkedHashMap<>();
        stored.forEach((name, value) -> reply.put(String.valueOf(name), value));
        return CompletableFuture.completedFuture(reply);
    }

    synchronized void note(String id, CompletableFuture<Map<String, Object>> reply) {
        putBounded(recent, id, reply, RECENT);
    }

    /** Call before the command acts, so that a crash cannot make it act twice. */
    void keepOverRestarts(String id) {
        keepOverRestarts(id, UNKNOWN);
    }

    void keepOverRestarts(String id, Map<String, Object> reply) {
        synchronized (saving) {
            try {
                AtomicFile.write(file, withReply(id, reply));
            } catch (JobException | InputException e) {
                Logger.warn("A restart will forget this command's id: {}", e.getMessage());
            }
        }
    }

    private synchronized String withReply(String id, Map<String, Object> reply) {
        putBounded(lasting, id, reply, LASTING);
        return Json.write(Map.of("version", VERSION, "ids", List.copyOf(lasting.keySet()), "replies", lasting));
    }

    private static <T> void putBounded(Map<String, T> map, String id, T value, int limit) {
        map.put(id, value);
        if (map.size() > limit) {
            map.remove(map.keySet().iterator().next());
        }
    }
}
