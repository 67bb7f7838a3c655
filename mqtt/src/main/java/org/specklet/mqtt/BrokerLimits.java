package org.specklet.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a broker will put up with. MQTT 5 says so on connecting; MQTT 3 only drops the client that goes too far.
 *
 * @param keepAlive the longest that it allows; null if it accepts ours
 */
public record BrokerLimits(
        int maxPacketBytes, boolean retains, @Nullable Duration keepAlive) {
    static final BrokerLimits NONE = new BrokerLimits(Integer.MAX_VALUE, true, null);

    /** The most that a PUBLISH adds to its topic and payload: type, length, topic length, packet id, properties. */
    private static final int HEADER_BYTES = 1 + 4 + 2 + 2 + 1;

    public int maxPayloadBytes(String topic) {
        return maxPacketBytes - HEADER_BYTES - topic.getBytes(UTF_8).length;
    }

    /** A sentence for each limit that a person should know of. */
    List<String> describe() {
        List<String> notes = new ArrayList<>();
        if (maxPacketBytes < NONE.maxPacketBytes) {
            notes.add("It takes no packet of more than " + maxPacketBytes + " bytes.");
        }
        if (!retains) {
            notes.add("It retains nothing, so a new subscriber waits for the next status and health.");
        }
        if (keepAlive != null) {
            notes.add("It allows a keep-alive of at most " + keepAlive.toSeconds()
                    + " s, which is used in place of mqtt.keep_alive_seconds.");
        }
        return notes;
    }
}
