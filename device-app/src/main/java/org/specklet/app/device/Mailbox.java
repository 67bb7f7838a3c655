package org.specklet.app.device;

import static java.util.Objects.requireNonNull;

import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.specklet.app.input.Doorbell;
import org.specklet.app.input.Input;
import org.specklet.core.JobException;
import org.specklet.core.pattern.Pattern;
import org.specklet.core.result.Result;

/** What other threads ask of the bench thread. Whatever it accepts is answered, and once it is closed it accepts nothing. */
final class Mailbox {
    static final String STOPPING = "The device is stopping.";
    private static final int MAX_WAITING_PATTERNS = 16;

    private final Doorbell benchThread;
    private final Queue<Input> patterns = new ConcurrentLinkedQueue<>();
    private final Queue<Runnable> orders = new ConcurrentLinkedQueue<>();
    private final Queue<Runnable> replies = new ConcurrentLinkedQueue<>();
    private volatile boolean closed;

    Mailbox(Doorbell benchThread) {
        this.benchThread = benchThread;
    }

    synchronized CompletableFuture<Result> classify(Pattern pattern) {
        if (closed || patterns.size() >= MAX_WAITING_PATTERNS) {
            return refusal(closed ? STOPPING : MAX_WAITING_PATTERNS + " patterns are waiting already.");
        }
        CompletableFuture<Result> reply = new CompletableFuture<>();
        patterns.add(new Input(pattern, null, null, null, reply));
        benchThread.ring();
        return reply;
    }

    /** Has the bench thread run {@code action}, which must see to it that the future that it is given completes. */
    synchronized CompletableFuture<String> order(Consumer<CompletableFuture<String>> action) {
        if (closed) {
            return refusal(STOPPING);
        }
        CompletableFuture<String> outcome = new CompletableFuture<>();
        CompletableFuture<String> reply = outcome.whenCompleteAsync((sentence, failure) -> {}, replies::add);
        orders.add(() -> action.accept(outcome));
        benchThread.ring();
        return reply;
    }

    static <T> CompletableFuture<T> refusal(String why) {
        return CompletableFuture.failedFuture(new JobException(why));
    }

    synchronized void close() {
        closed = true;
        benchThread.ring();
    }

    boolean closed() {
        return closed;
    }

    /** On the bench thread, like all below. Says whether there was an order. */
    boolean runNextOrder() {
        return runNext(orders);
    }

    /** Replies wait for this, so that whoever gets one finds its effect in the snapshot. */
    void sendReplies() {
        while (runNext(replies)) {
            // Each is sent by being run.
        }
    }

    private static boolean runNext(Queue<Runnable> queue) {
        Runnable next = queue.poll();
        if (next != null) {
            next.run();
        }
        return next != null;
    }

    @Nullable
    Input nextPattern() {
        return patterns.poll();
    }

    boolean hasPatterns() {
        return !patterns.isEmpty();
    }

    void refusePatterns(String why) {
        for (Input pattern = patterns.poll(); pattern != null; pattern = patterns.poll()) {
            requireNonNull(pattern.reply()).completeExceptionally(new JobException(why));
        }
    }
}
