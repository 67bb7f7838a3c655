package org.specklet.app.fakes;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.specklet.core.bus.Ticker;

/** Time that passes only when a test or a fake lets it. It starts near the end of the range, so that it wraps. */
public final class FakeClock implements Ticker {
    private final AtomicLong nanos = new AtomicLong(Long.MAX_VALUE - 2_000_000_000L);

    @Override
    public long nanos() {
        return nanos.get();
    }

    @Override
    public long epochMillis() {
        return 0;
    }

    @Override
    public void sleepNanos(long span) {
        nanos.addAndGet(span);
    }

    public void pass(Duration span) {
        sleepNanos(span.toNanos());
    }
}
