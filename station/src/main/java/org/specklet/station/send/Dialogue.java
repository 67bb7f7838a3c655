package org.specklet.station.send;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.specklet.core.store.Json;
import org.specklet.mqtt.Message;
import org.specklet.mqtt.Topics;
import org.specklet.mqtt.command.ModelPiece;

/** One command to one device, as the messages that it takes. Each is sent only after the reply to the one before. */
interface Dialogue {
    /** A message, and the id that its reply will have. Sending it twice does no harm. */
    record Turn(String id, Message message) {
        static Turn command(Topics topics, Map<String, Object> fields) {
            String id = UUID.randomUUID().toString();
            Map<String, Object> command = new TreeMap<>(fields);
            command.put("id", id);
            return new Turn(id, Message.of(topics.command(), Json.write(command)));
        }
    }

    Turn first();

    /** What follows a good reply; null if that was the last, in which case it may add to it. */
    @Nullable
    Turn after(Map<String, Object> reply);

    /** A command that is one message. */
    record Single(Topics topics, Map<String, Object> fields) implements Dialogue {
        @Override
        public Turn first() {
            return Turn.command(topics, fields);
        }

        @Override
        public @Nullable Turn after(Map<String, Object> reply) {
            return null;
        }
    }

    /** The readings behind a result, of which a camera gives more than one reply holds. */
    final class Readings implements Dialogue {
        /** More than any camera that a device can have gives for one result. */
        private static final int MAX_READINGS = 1 << 24;

        private final Topics topics;
        private final long seq;
        private final List<Object> readings = new ArrayList<>();

        Readings(Topics topics, long seq) {
            this.topics = topics;
            this.seq = seq;
        }

        @Override
        public Turn first() {
            return Turn.command(topics, Map.of("command", "readings", "seq", seq, "offset", readings.size()));
        }

        @Override
        public @Nullable Turn after(Map<String, Object> reply) {
            boolean grew = reply.get("readings") instanceof List<?> part && readings.addAll(part);
            Long total = Json.wholeNumber(reply.get("total"));
            if (grew && total != null && readings.size() < Math.min(total, MAX_READINGS)) {
                return first();
            }
            reply.remove("offset");
            reply.put("readings", readings);
            return null;
        }
    }

    /** A model, in pieces. The device says which it wants next, so a transfer outlasts a restart. */
    final class Upload implements Dialogue {
        private final long transfer = new SecureRandom().nextLong();
        private final Topics topics;
        private final byte[] file;
        private final byte[] sha256;
        private final int pieceBytes;

        Upload(Topics topics, byte[] file, byte[] sha256, int maxPayloadBytes) {
            this.topics = topics;
            this.file = file;
            this.sha256 = sha256;
            pieceBytes = Math.max(1, Math.min(ModelPiece.MAX_DATA_BYTES, maxPayloadBytes - ModelPiece.OVERHEAD_BYTES));
        }

        @Override
        public Turn first() {
            return piece(0);
        }

        @Override
        public @Nullable Turn after(Map<String, Object> reply) {
            Long received = Json.wholeNumber(reply.get("received"));
            return received == null ? null : piece((int) Math.max(0, Math.min(received, file.length - 1)));
        }

        private Turn piece(int offset) {
            byte[] data = Arrays.copyOfRange(file, offset, Math.min(file.length, offset + pieceBytes));
            ModelPiece piece = new ModelPiece(transfer, sha256, file.length, offset, data);
            return new Turn(piece.id(), new Message(topics.install(), piece.encode(), false));
        }
    }
}
