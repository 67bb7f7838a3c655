package org.specklet.app.drift;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.specklet.core.Threads;

class HealerPoolTest {
    @ParameterizedTest
    @CsvSource({"1, 1", "2, 1", "4, 3"})
    void parallelWorkThatWaitsForTheBenchStillLeavesItACore(int cores, int mostThreads) {
        ForkJoinPool pool = HealerPool.forCores(cores, false);
        Set<Thread> threads = ConcurrentHashMap.newKeySet();

        pool.execute(() -> IntStream.range(0, 64).parallel().forEach(item -> {
            threads.add(Thread.currentThread());
            new CompletableFuture<Boolean>()
                    .completeOnTimeout(true, 1, TimeUnit.MILLISECONDS)
                    .join();
        }));

        assertThat(Threads.join(pool, Duration.ofSeconds(60))).isTrue();
        assertThat(threads)
                .isNotEmpty()
                .hasSizeLessThanOrEqualTo(mostThreads)
                .allMatch(thread -> thread.getName().equals("healer"));
    }

    /** In a JVM of its own, since this one's compilers could not be raised again. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void besideARealBenchTheHealerAndTheCompilersTakeOnlyIdleCores() throws IOException {
        Process java = new ProcessBuilder(
                        ProcessHandle.current().info().command().orElseThrow(),
                        "-XX:-UseDynamicNumberOfCompilerThreads",
                        "-cp",
                        System.getProperty("java.class.path"),
                        IdleThreads.class.getName())
                .redirectErrorStream(true)
                .start();

        assertThat(java.inputReader(StandardCharsets.UTF_8).lines())
                .contains("healer", "C1 CompilerThre", "C2 CompilerThre")
                .doesNotContain("java", "VM Thread");
    }

    /** Starts a healer, and prints the threads that Linux then runs at its idle policy. */
    static final class IdleThreads {
        private static final String IDLE = "5";

        /** Counted from the field after the name. */
        private static final int POLICY_FIELD = 38;

        private IdleThreads() {}

        public static void main(String[] args) throws IOException {
            HealerPool.forCores(2, true).execute(IdleThreads::print);
            System.in.read();
        }

        private static void print() {
            try (Stream<Path> threads = Files.list(Path.of("/proc/self/task"))) {
                for (Path thread : threads.toList()) {
                    String[] fields = Files.readString(thread.resolve("stat")).split("\\(|\\) ", -1);
                    if (fields[2].split(" ", -1)[POLICY_FIELD].equals(IDLE)) {
                        System.out.println(fields[1]);
                    }
                }
            } catch (IOException e) {
                System.out.println(e);
            }
            System.exit(0);
        }
    }
}
