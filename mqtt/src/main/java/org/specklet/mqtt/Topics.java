package org.specklet.mqtt;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The topics of one device, which all start with {@code prefix/device/}. */
public record Topics(String prefix, String device) {
    public static final String DEFAULT_PREFIX = "specklet";
    /** As a device, it makes each topic a filter for all devices. */
    public static final String ANY_DEVICE = "+";

    public static final String ONLINE = "online";
    public static final String OFFLINE = "offline";

    private static final Pattern DEVICE_ID = Pattern.compile("[A-Za-z0-9_-]{1,64}");

    public Topics(String device) {
        this(DEFAULT_PREFIX, device);
    }

    public static boolean isDeviceId(String id) {
        return DEVICE_ID.matcher(id).matches();
    }

    /** The topics of the device that {@code topic} belongs to; null if it belongs to none. */
    public static @Nullable Topics owning(String prefix, String topic) {
        int end = topic.indexOf('/', prefix.length() + 1);
        return end > 0 && topic.startsWith(prefix + "/")
                ? new Topics(prefix, topic.substring(prefix.length() + 1, end))
                : null;
    }

    public String result() {
        return under("result");
    }

    /** Apart from {@link #result}, so that nothing acts on an old result as if it were new. */
    public String resent() {
        return under("result/resent");
    }

    public String summary() {
        return under("summary");
    }

    public String resentSummary() {
        return under("summary/resent");
    }

    public String gap() {
        return under("gap");
    }

    public String status() {
        return under("status");
    }

    public String health() {
        return under("health");
    }

    public String command() {
        return under("command");
    }

    /** Takes a model file, whole or in pieces. */
    public String install() {
        return under("command/install");
    }

    public String reply() {
        return under("reply");
    }

    public String check() {
        return under("check");
    }

    private String under(String leaf) {
        return prefix + "/" + device + "/" + leaf;
    }
}
