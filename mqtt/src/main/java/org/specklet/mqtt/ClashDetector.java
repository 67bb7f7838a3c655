package org.specklet.mqtt;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells two devices that share an id from one device that restarts. Each health message names its process ({@code
 * boot}) and that process's age. After a restart the old process falls silent; in a clash it grows older. Any thread
 * may use it.
 */
public final class ClashDetector {
    public static final String ALARM =
            "Another device has the same id, so their results are mixed. Give each a device.id of its own.";

    private static final int REMEMBERED_BOOTS = 8;
    private static final int MAX_BOOT_CHARS = 64;
    private static final long ALARM_NANOS = TimeUnit.MINUTES.toNanos(5);

    private final LongSupplier nanos;
    private final Map<String, Double> uptimes = new LinkedHashMap<>();
    private @Nullable String latestBoot;
    private @Nullable Long clashedNanos;

    public ClashDetector(LongSupplier nanos) {
        this.nanos = nanos;
    }

    public synchronized void heard(Map<?, ?> health) {
        if (!(health.get("boot") instanceof String boot
                && boot.length() <= MAX_BOOT_CHARS
                && health.get("uptime_s") instanceof Number uptime)) {
            return;
        }
        Double earlier = uptimes.get(boot);
        if (earlier != null && uptime.doubleValue() <= earlier) {
            return;
        }
        if (earlier != null && !boot.equals(latestBoot)) {
            clashed();
        }
        latestBoot = boot;
        uptimes.put(boot, uptime.doubleValue());
        if (uptimes.size() > REMEMBERED_BOOTS) {
            uptimes.remove(uptimes.keySet().iterator().next());
        }
    }

    /** Takes other evidence, such as two results with one number. */
    public synchronized void clashed() {
        clashedNanos = nanos.getAsLong();
    }

    /** True until some minutes have passed with no new evidence. */
    public synchronized boolean isClashing() {
        return clashedNanos != null && nanos.getAsLong() - clashedNanos < ALARM_NANOS;
    }
}
