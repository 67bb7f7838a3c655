package org.specklet.app.device;

import org.jspecify.annotations.Nullable;
import org.specklet.core.result.Result;

/**
 * Numbers results and keeps them safe. The writer thread calls {@link #nextSeq}, {@link #add} and {@link #commit},
 * none of which may wait on a network. Any thread may call the rest.
 */
public interface ResultSink {
    /** Names the count that {@link #nextSeq} goes on with. It changes only when that count is lost. */
    String epoch();

    /** From 1, and never the same twice. */
    long nextSeq();

    /** Results must come in the order of their {@code seq}. */
    void add(Result result);

    /** Makes what was added durable, with one sync. On a full disk it drops that and raises the alarm instead. */
    void commit();

    /** Results that are not yet delivered. */
    long depth();

    /** What a person must do about delivery; null when nothing is needed. */
    @Nullable
    String alarm();
}
