package org.specklet.app.drift;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.tinylog.Logger;

/**
 * Has Linux run background threads only on cores that nothing else wants. A lower nice value is not enough: the bench
 * thread would still wait some milliseconds for their turn to end, each time that it wakes beside one.
 */
final class IdlePriority {
    private static final Path THREADS = Path.of("/proc/self/task");

    private IdlePriority() {}

    /** Lowers the calling thread, and the JIT compilers, which new work keeps just as busy. It needs no privilege. */
    static void takeWithCompilers() {
        try (Stream<Path> threads = Files.list(THREADS)) {
            for (Path thread : threads.toList()) {
                if (isCompiler(thread)) {
                    lower(thread);
                }
            }
            lower(Files.readSymbolicLink(Path.of("/proc/thread-self")));
        } catch (IOException e) {
            Logger.warn("Healing keeps its normal priority, and may delay some results: {}", e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static boolean isCompiler(Path thread) {
        try {
            return Files.readString(thread.resolve("comm")).contains(" CompilerThre");
        } catch (IOException ended) {
            return false;
        }
    }

    private static void lower(Path thread) throws IOException, InterruptedException {
        Process chrt = new ProcessBuilder(
                        "chrt", "--idle", "--pid", "0", thread.getFileName().toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        if (chrt.waitFor() != 0) {
            throw new IOException("chrt failed");
        }
    }
}
