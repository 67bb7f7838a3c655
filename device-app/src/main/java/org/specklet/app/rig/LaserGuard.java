package org.specklet.app.rig;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.specklet.core.Shutdown;
import org.specklet.core.Threads;
import org.specklet.gpio.LaserLine;

/** Keeps the laser safe whatever the bench's thread is doing: it watches the interlock and the lease, and acts at a shutdown. */
final class LaserGuard implements AutoCloseable {
    private static final long WATCH_NANOS = 20_000_000;
    private static final Duration JOIN_LIMIT = Duration.ofSeconds(2);

    private final LaserLine laser;
    private final Shutdown.Step atShutdown;
    private final Thread watcher;
    private volatile Runnable onLapse = () -> {};
    private volatile boolean closed;

    LaserGuard(LaserLine laser) {
        this.laser = laser;
        this.atShutdown = Shutdown.at(Shutdown.Stage.LASER_OFF, laser::close);
        this.watcher = Threads.start("laser-guard", this::watch);
    }

    void whenLapsed(Runnable action) {
        onLapse = action;
    }

    private void watch() {
        while (!closed) {
            laser.watch();
            if (laser.lapsed()) {
                onLapse.run();
            }
            LockSupport.parkNanos(WATCH_NANOS);
        }
    }

    @Override
    public void close() {
        laser.close();
        closed = true;
        LockSupport.unpark(watcher);
        Threads.join(watcher, JOIN_LIMIT);
        atShutdown.close();
    }
}
