package org.specklet.app.input;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.specklet.core.bus.Ticker;
import org.specklet.core.pattern.Dataset;

/** The same rows over and over at a steady pace, as a live feed would bring them: they do not wait for healing. */
public final class PacedInputs implements InputSource {
    private final List<Input> rows;
    private final Ticker ticker;
    private final long periodNanos;
    private long dueNanos;
    private int next;

    public PacedInputs(Dataset data, Ticker ticker, Duration period) {
        this(data.samples().stream().map(Input::of).toList(), ticker, period);
    }

    public PacedInputs(List<Input> rows, Ticker ticker, Duration period) {
        this.rows = rows;
        this.ticker = ticker;
        this.periodNanos = period.toNanos();
        this.dueNanos = ticker.nanos() + periodNanos;
    }

    @Override
    public @Nullable Input poll() {
        if (nanosUntilDue() > 0) {
            return null;
        }
        dueNanos = Math.max(dueNanos + periodNanos, ticker.nanos());
        Input row = rows.get(next);
        next = (next + 1) % rows.size();
        return row;
    }

    @Override
    public boolean patient() {
        return false;
    }

    @Override
    public long nanosUntilDue() {
        return Math.max(0, dueNanos - ticker.nanos());
    }

    @Override
    public boolean ended() {
        return false;
    }
}
