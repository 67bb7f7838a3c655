package com.pi4j.library.gpiod.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/** Pi4J's line without its native library. It lies in Pi4J's package, whose constructors are not public. */
public final class ScriptedLine extends GpioLine {
    public final GpioLineEvent event = new GpioLineEvent(1);
    public final List<String> requests = new ArrayList<>();

    /** One permit for each event that the kernel has queued. */
    public final Semaphore queued = new Semaphore(0);

    public volatile int level;
    public volatile boolean broken;

    public ScriptedLine() {
        super(0, 1);
    }

    @Override
    public void requestRisingEdgeEventsFlags(String consumer, int flags) {
        requests.add("rising " + flags);
    }

    @Override
    public void requestFallingEdgeEventsFlags(String consumer, int flags) {
        requests.add("falling " + flags);
    }

    @Override
    public void requestInputFlags(String consumer, int flags) {
        requests.add("level " + flags);
    }

    @Override
    public int getValue() {
        return level;
    }

    @Override
    public boolean eventWait(long nanos) {
        if (broken) {
            throw new IllegalStateException("the chip has gone");
        }
        LockSupport.parkNanos(100_000);
        return queued.availablePermits() > 0;
    }

    @Override
    public GpioLineEvent eventRead(GpioLineEvent into) {
        queued.acquireUninterruptibly();
        return into;
    }
}
