package org.specklet.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.specklet.core.store.AtomicFile;

class ShutdownTest {
    /** Ends while two files are half written. The stop waits for one of them. */
    static final class EndsWhileSaving {
        private EndsWhileSaving() {}

        public static void main(String[] args) throws InterruptedException {
            CountDownLatch begun = new CountDownLatch(2);
            Semaphore stopping = new Semaphore(0);
            Thread awaited = save(Path.of(args[0], "awaited"), begun, stopping);
            save(Path.of(args[0], "abandoned"), begun, new Semaphore(0));
            Shutdown.at(Shutdown.Stage.STOP, () -> {
                System.out.print(" stop");
                // Any clean-up that ran beside this step would be over by now.
                Threads.join(awaited, Duration.ofMillis(200));
                stopping.release();
                Threads.join(awaited, Duration.ofSeconds(30));
            });
            Shutdown.at(Shutdown.Stage.LASER_OFF, () -> System.out.print("laser"));
            Shutdown.at(Shutdown.Stage.LASER_OFF, () -> System.out.print("withdrawn"))
                    .close();
            begun.await();
            System.exit(0);
        }

        private static Thread save(Path file, CountDownLatch begun, Semaphore goOn) {
            return Threads.start(
                    "save",
                    () -> AtomicFile.write(file, out -> {
                        out.write('a');
                        begun.countDown();
                        goOn.acquireUninterruptibly();
                        out.write('b');
                    }));
        }
    }

    @Test
    void theLaserGoesFirstAndASaveThatTheStopWaitsForIsNotDeleted(@TempDir Path folder) throws Exception {
        Process program = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        EndsWhileSaving.class.getName(),
                        folder.toString())
                .start();

        assertThat(program.getInputStream()).hasContent("laser stop");
        assertThat(program.waitFor()).isZero();
        assertThat(folder.resolve("awaited")).hasContent("ab");
        assertThat(folder.toFile().list()).containsExactly("awaited");
    }
}
