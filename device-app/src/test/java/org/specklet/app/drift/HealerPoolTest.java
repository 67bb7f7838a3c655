package org.specklet.app.drift;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.specklet.core.Threads;

class HealerPoolTest {
    @ParameterizedTest
    @CsvSource({"1, 1", "2, 1", "4, 3"})
    void parallelWorkThatWaitsForTheBenchStillLeavesItACore(int cores, int mostThreads) {
        ForkJoinPool pool = HealerPool.forCores(cores);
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
}
