package org.specklet.app.device;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.specklet.core.model.Model;

/** The bounded queue from the bench thread to the writer thread. Neither side locks or allocates. */
final class ResultRing {
    private static final int MAX_SLOTS = 512;
    private static final int MIN_SLOTS = 4;
    private static final int MAX_FLOATS = 1 << 19;

    private final Slot[] slots;
    private final AtomicLong published = new AtomicLong();
    private final AtomicLong released = new AtomicLong();

    ResultRing(Model model) {
        int floats =
                model.network().readings() + model.network().decision().names().size();
        slots = new Slot[Math.max(MIN_SLOTS, Math.min(MAX_SLOTS, MAX_FLOATS / floats))];
        Arrays.setAll(slots, index -> new Slot(model));
    }

    int capacity() {
        return slots.length;
    }

    int size() {
        return (int) (published.get() - released.get());
    }

    boolean full() {
        return size() == slots.length;
    }

    /** On the bench thread: lets go of earlier models, which would otherwise live on in idle slots. */
    void refit(Model model) {
        for (long index = published.get(); index < released.get() + slots.length; index++) {
            slot(index).fit(model);
        }
    }

    /** On the bench thread, while there is room: the slot that {@link #publish} will hand over. */
    Slot claim(Model model) {
        Slot slot = slot(published.get());
        slot.fit(model);
        return slot;
    }

    void publish() {
        published.incrementAndGet();
    }

    /** On the writer thread, while there is one: the oldest slot, valid until {@link #release}. */
    Slot oldest() {
        return slot(released.get());
    }

    void release() {
        released.incrementAndGet();
    }

    private Slot slot(long index) {
        return slots[(int) (index % slots.length)];
    }
}
