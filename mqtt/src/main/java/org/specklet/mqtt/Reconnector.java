package org.specklet.mqtt;

import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Threads;
import org.tinylog.Logger;

/** A thread that owns a connection: it connects, lets its user work, and starts again after any fault. */
final class Reconnector implements AutoCloseable {
    private static final Duration FIRST_RETRY = Duration.ofMillis(250);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(10);
    /** A broker that drops a client this soon may be enforcing a limit. */
    private static final Duration EARLY = Duration.ofSeconds(5);

    private static final Duration GOODBYE = Duration.ofSeconds(3);

    /** Uses one connection, on the thread that owns it, and returns once {@link #isClosing}. */
    @FunctionalInterface
    interface Work {
        void serve(Connection connection) throws IOException;
    }

    private final Broker broker;
    private final ClientSession session;
    private final Arrival.Listener listener;
    private final Work work;
    private final Consumer<String> log;
    private final Thread thread;
    private final Semaphore wakeUps = new Semaphore(0);
    private volatile @Nullable Connection connection;
    private volatile @Nullable String problem;
    private volatile boolean online;
    private volatile boolean hurried;
    private volatile boolean closing;
    private boolean alwaysAskLimits;
    private long retryMillis = FIRST_RETRY.toMillis();
    private BrokerLimits toldLimits = BrokerLimits.NONE;

    /** {@code log} hears of each new problem. */
    Reconnector(
            String threadName,
            Broker broker,
            ClientSession session,
            Arrival.Listener listener,
            Work work,
            Consumer<String> log) {
        this.broker = broker;
        this.session = session;
        this.listener = listener;
        this.work = work;
        this.log = log;
        thread = Threads.daemons(threadName).newThread(this::run);
    }

    /** Before {@link #start}. By default the limits are asked for only after a broker has dropped the client. */
    void alwaysAskLimits() {
        alwaysAskLimits = true;
    }

    void start() {
        thread.start();
    }

    private void run() {
        boolean askLimits = alwaysAskLimits;
        while (!closing) {
            long startNanos = System.nanoTime();
            Throwable failure = attempt(askLimits);
            boolean reached = !(failure instanceof ConnectException || failure instanceof UnknownHostException);
            boolean early = !passed(EARLY, startNanos);
            // Until the limits have been asked for, any advice on an early drop would be a guess.
            if (failure != null && (askLimits || !early || !reached)) {
                report(failure);
            }
            askLimits = alwaysAskLimits || (early && reached) || !toldLimits.equals(BrokerLimits.NONE);
            if (passed(LONGEST_RETRY.multipliedBy(2), startNanos)) {
                madeProgress();
            }
            // The jitter keeps a fleet from returning to a restarted broker all at once.
            Duration pause = Duration.ofMillis(ThreadLocalRandom.current().nextLong(retryMillis / 2, retryMillis));
            retryMillis = Math.min(2 * retryMillis, LONGEST_RETRY.toMillis());
            for (long since = System.nanoTime(); !closing && !passed(hurried ? FIRST_RETRY : pause, since); ) {
                idle(FIRST_RETRY);
            }
        }
    }

    private @Nullable Throwable attempt(boolean askLimits) {
        try (Connection attempt = new Connection(broker, session, this::wake)) {
            connection = attempt;
            if (closing) {
                return null;
            }
            if (askLimits) {
                tell(attempt.askLimits());
            }
            attempt.open(listener);
            online = true;
            work.serve(attempt);
            attempt.disconnect();
            return null;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            return e;
        } finally {
            online = false;
        }
    }

    private void tell(BrokerLimits limits) {
        if (!limits.equals(toldLimits) && !limits.describe().isEmpty()) {
            Logger.info("The broker at {} has limits. {}", broker, String.join(" ", limits.describe()));
        }
        toldLimits = limits;
    }

    /** Logs a problem once, and keeps it until {@link #recovered}. */
    void report(Throwable failure) {
        String explanation = BrokerAdvice.explain(broker, failure);
        if (!closing && !explanation.equals(problem)) {
            log.accept(explanation);
        }
        problem = explanation;
    }

    void recovered() {
        if (problem != null) {
            Logger.info("The broker at {} is back", broker);
        }
        problem = null;
    }

    /** Says that this connection did some good, so that the next need not wait long. */
    void madeProgress() {
        retryMillis = FIRST_RETRY.toMillis();
    }

    /** Null if nothing is wrong. */
    @Nullable
    String problem() {
        return problem;
    }

    /** Null while there is none. */
    @Nullable
    Connection connection() {
        Connection current = connection;
        return online && current != null && current.isAlive() ? current : null;
    }

    /** The connection that is being opened or used, or else the last one. */
    @Nullable
    Connection latestConnection() {
        return connection;
    }

    /** While someone waits for the connection, attempts follow each other closely. */
    void hurry(boolean on) {
        hurried = on;
    }

    boolean isClosing() {
        return closing;
    }

    /** Ends the thread's {@link #idle}. */
    void wake() {
        if (wakeUps.availablePermits() == 0) {
            wakeUps.release();
        }
    }

    void idle(Duration longest) {
        try {
            if (wakeUps.tryAcquire(longest.toNanos(), TimeUnit.NANOSECONDS)) {
                wakeUps.drainPermits();
            }
        } catch (InterruptedException e) {
            closing = true;
        }
    }

    static boolean passed(Duration duration, long sinceNanos) {
        return System.nanoTime() - sinceNanos >= duration.toNanos();
    }

    /** Gives the work a moment to say goodbye, then cuts the connection and joins the thread. */
    @Override
    public void close() {
        closing = true;
        wake();
        Threads.join(thread, online ? GOODBYE : Duration.ZERO);
        Connection last = connection;
        if (last != null) {
            last.cut();
        }
        // Only a name look-up cannot be cut short.
        Threads.join(thread, Broker.CONNECT_DEADLINE);
    }
}
