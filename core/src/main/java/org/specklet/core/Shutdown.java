package org.specklet.core;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tinylog.Logger;

/** The program's one shutdown hook. Java runs separate hooks all at once, and this runs its steps in order. */
public final class Shutdown {
    private static final List<Step> STEPS = new ArrayList<>();

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(Shutdown::run, "shutdown"));
        } catch (IllegalStateException begun) {
            Logger.debug("The program was told to stop before it had opened anything");
        }
    }

    /** In the order in which they run. */
    public enum Stage {
        /** Tells the device to stop, without waiting, so that it does not take the dark for a fault. */
        ANNOUNCE,
        LASER_OFF,
        /** Waits until the device has stopped, and its results and models are stored. */
        STOP,
        /** Deletes temporary files, which until now a thread may still have been finishing. */
        CLEAN_UP
    }

    /** Something to do if the program ends early. Closing it withdraws it. */
    public static final class Step implements AutoCloseable {
        private final Stage stage;
        private final Runnable action;

        private Step(Stage stage, Runnable action) {
            this.stage = stage;
            this.action = action;
        }

        @Override
        public void close() {
            synchronized (STEPS) {
                STEPS.remove(this);
            }
        }
    }

    private Shutdown() {}

    public static Step at(Stage stage, Runnable action) {
        Step step = new Step(stage, action);
        synchronized (STEPS) {
            STEPS.add(step);
        }
        return step;
    }

    private static void run() {
        for (Step step = next(); step != null; step = next()) {
            try (Step running = step) {
                running.action.run();
            } catch (RuntimeException e) {
                Logger.error(e, "A step of the shutdown failed");
            }
        }
    }

    /** Looks anew each time, since an earlier step may have added or withdrawn others. */
    private static @Nullable Step next() {
        synchronized (STEPS) {
            return STEPS.stream().min(Comparator.comparing(step -> step.stage)).orElse(null);
        }
    }
}
