package org.specklet.mqtt;

import java.io.IOException;
import java.io.InputStream;

/**
 * A message whose payload is still on the wire, so that its size can be judged before any memory is spent on it. It is
 * valid only during the call that receives it, and what is left unread is skipped.
 *
 * @param packetId what acknowledges it; 0 if it needs no acknowledgement
 */
public record Arrival(String topic, boolean retained, int packetId, int sizeBytes, InputStream payload) {
    /** Runs on the thread that reads the connection, so nothing else is read while it waits. */
    @FunctionalInterface
    public interface Listener {
        void arrived(Arrival arrival) throws IOException;
    }

    public byte[] read() throws IOException {
        byte[] bytes = new byte[sizeBytes];
        payload.readNBytes(bytes, 0, sizeBytes);
        return bytes;
    }
}
