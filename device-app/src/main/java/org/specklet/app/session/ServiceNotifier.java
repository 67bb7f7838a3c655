package org.specklet.app.session;

import com.sun.jna.Native;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import org.tinylog.Logger;

/**
 * Tells systemd how the device is doing. Outside a service it does nothing, and loads no native code. One thread, the
 * bench loop's, calls {@link #alive}; any thread may call the rest.
 */
public final class ServiceNotifier {
    private static final byte[] WATCHDOG = message("WATCHDOG=1");
    private static final long FEED_PERIOD_NANOS = 1_000_000_000L;
    private static final int FEEDS_PER_TIMEOUT = 4;

    private final boolean supervised;
    private final long feedPeriodNanos;
    private long fedNanos;

    /** Java 17 has no Unix datagram sockets. Where systemd runs, so does its library, which reads NOTIFY_SOCKET. */
    private static final class Systemd {
        static {
            Native.register("libsystemd.so.0");
        }

        static native int sd_notify(int unsetEnvironment, byte[] state);

        private Systemd() {}
    }

    private ServiceNotifier(boolean supervised, long feedPeriodNanos) {
        this.supervised = supervised;
        this.feedPeriodNanos = feedPeriodNanos;
        this.fedNanos = System.nanoTime() - feedPeriodNanos;
    }

    public static ServiceNotifier fromEnvironment() {
        long timeoutMicros = Long.parseUnsignedLong(System.getenv().getOrDefault("WATCHDOG_USEC", "0"));
        long periodNanos = timeoutMicros > 0
                ? Math.min(FEED_PERIOD_NANOS, TimeUnit.MICROSECONDS.toNanos(timeoutMicros) / FEEDS_PER_TIMEOUT)
                : FEED_PERIOD_NANOS;
        return new ServiceNotifier(System.getenv("NOTIFY_SOCKET") != null, periodNanos);
    }

    /** Start-up is over. From here on, systemd restarts the device unless {@link #alive} keeps being called. */
    public void ready() {
        tell("READY=1");
    }

    /** Sets the line that {@code systemctl status} shows. */
    public void status(String text) {
        // A line break would start another assignment.
        tell("STATUS=" + text.replaceAll("\\p{Cntrl}", " "));
    }

    public void stopping() {
        tell("STOPPING=1");
    }

    /** Feeds the watchdog, about once a second however often it is called. Allocates nothing. */
    public void alive() {
        if (supervised && System.nanoTime() - fedNanos >= feedPeriodNanos) {
            fedNanos = System.nanoTime();
            Systemd.sd_notify(0, WATCHDOG);
        }
    }

    private void tell(String state) {
        int result = supervised ? Systemd.sd_notify(0, message(state)) : 0;
        if (result < 0) {
            Logger.warn("systemd did not take {} (errno {}). Check NOTIFY_SOCKET.", state, -result);
        }
    }

    private static byte[] message(String state) {
        return (state + '\0').getBytes(StandardCharsets.UTF_8);
    }
}
