package org.specklet.app.drift;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.specklet.app.input.Beam;
import org.specklet.app.input.Doorbell;
import org.specklet.core.JobException;
import org.specklet.core.bench.BenchSpec;
import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Optics;
import org.specklet.core.bench.SlicedOptics;
import org.specklet.core.bench.Stage;
import org.specklet.core.pattern.Pattern;

/**
 * Lends the bench to a worker thread. Each call waits until the bench thread has {@linkplain #serve served} it between
 * inputs, in slices, and a slice that an object walked into is shown again.
 */
final class SharedOptics extends SlicedOptics {
    private static final int MAX_SLICE_PATTERNS = 24;
    private static final int OBJECT_SLICE_PATTERNS = 2;
    private static final int MAX_SLICE_READINGS = 1 << 20;

    private final Doorbell benchThread;
    private final AtomicReference<@Nullable Request> waiting = new AtomicReference<>();
    private volatile boolean closed;

    private record Request(Runnable exposures, CompletableFuture<Boolean> done) {}

    SharedOptics(Optics bench, Doorbell benchThread) {
        super(bench, slicePatterns(bench.spec()));
        this.benchThread = benchThread;
    }

    private static int slicePatterns(BenchSpec bench) {
        return bench.objectInBeam()
                ? OBJECT_SLICE_PATTERNS
                : Math.max(1, Math.min(MAX_SLICE_PATTERNS, MAX_SLICE_READINGS / bench.modes()));
    }

    /** On the bench thread: shows the waiting slice if the beam is empty, and says whether it did. */
    boolean serve(Beam beam) {
        Request request = waiting.get();
        long stamp = request == null ? Beam.OCCUPIED : beam.stamp();
        if (request == null || stamp == Beam.OCCUPIED) {
            return false;
        }
        RuntimeException failure = null;
        try {
            request.exposures().run();
        } catch (RuntimeException e) {
            failure = e;
        }
        if (beam.stamp() == stamp) {
            finish(failure);
        }
        return true;
    }

    /** Ends the waiting call, with a failure unless that is null. */
    void finish(@Nullable RuntimeException failure) {
        Request request = waiting.getAndSet(null);
        if (request != null && failure != null) {
            request.done().completeExceptionally(failure);
        } else if (request != null) {
            request.done().complete(true);
        }
    }

    /** Fails every call from now on. */
    void close() {
        closed = true;
        finish(new JobException("the device is stopping."));
    }

    @Override
    protected void whileEmpty(Runnable exposures) {
        Request request = new Request(exposures, new CompletableFuture<>());
        waiting.set(request);
        if (closed) {
            close();
        }
        benchThread.ring();
        try {
            request.done().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public void read(ExposurePlan plan, @Nullable Pattern input, float[] readings) {
        if (!spec().objectInBeam() || plan.stages().size() <= OBJECT_SLICE_PATTERNS) {
            super.read(plan, input, readings);
            return;
        }
        int offset = 0;
        for (Stage stage : plan.stages()) {
            float[] part = new float[stage.readings()];
            read(new ExposurePlan(List.of(stage), plan.references()), input, part);
            System.arraycopy(part, 0, readings, offset, part.length);
            offset += part.length;
        }
    }
}
