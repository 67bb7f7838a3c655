package org.specklet.endtoend.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.specklet.endtoend.Cli;
import org.specklet.station.store.Database;

/** {@code specklet collect} as a process of its own, and a reader of its database. */
final class CollectorProcess implements AutoCloseable {
    private static final Pattern PAGE = Pattern.compile("page is at (http\\S+)");

    private final ProcessBuilder builder;
    private final Path file;
    private final Path log;
    private Process process;

    CollectorProcess(Cli cli, Path folder, String uri) throws IOException {
        file = folder.resolve("fleet.sqlite");
        log = folder.resolve("collector.log");
        // SQLite's driver unpacks a library, which a killed process leaves behind.
        builder = cli.process(
                        List.of("-Xmx64m", "-Djava.io.tmpdir=" + folder), "collect", "--broker", uri, "--db", file)
                .redirectError(log.toFile());
        start();
    }

    void start() throws IOException {
        process = builder.start();
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(20))
                .untilAsserted(() -> assertThat(log).content().containsPattern(PAGE));
    }

    String pageUrl() throws IOException {
        return PAGE.matcher(Files.readString(log))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    /** The first column, as text. */
    List<String> query(String sql) {
        try (Database database = Database.openReadOnly(file)) {
            return database.query(sql, row -> row.getString(1));
        }
    }

    void awaitRows(String sql, String... rows) {
        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(query(sql)).containsExactly(rows));
    }

    /** As by kill -9. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
