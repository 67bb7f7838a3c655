package org.specklet.station.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.app.page.PageServer;
import org.specklet.app.page.PageServer.Route;
import org.specklet.core.store.Json;
import org.specklet.formats.CsvOutput;
import org.specklet.station.store.Counts;
import org.specklet.station.store.Database;

/** Serves the fleet page on loopback. Each request reads through a connection of its own, so none holds up the collector. */
public final class FleetPage implements AutoCloseable {
    private static final List<String> CSV_COLUMNS =
            List.of("device", "epoch", "seq", "time", "model", "label", "confidence", "reason", "extra");
    /** A long read would keep SQLite from emptying its log, so a download reads this many rows at a time. */
    private static final int CSV_ROWS_AT_ONCE = 1000;

    private static final Duration LONGEST_DOWNLOAD = Duration.ofHours(1);

    private final Path file;
    private final Supplier<Optional<String>> brokerProblem;
    private final PageServer server;

    public FleetPage(int port, Path file, Supplier<Optional<String>> brokerProblem) throws IOException {
        this.file = file;
        this.brokerProblem = brokerProblem;
        System.setProperty("sun.net.httpserver.maxRspTime", Long.toString(LONGEST_DOWNLOAD.toSeconds()));
        server = new PageServer(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), port),
                Map.of(
                        "/",
                        Route.resource(FleetPage.class, "/fleet/fleet.html"),
                        "/fleet.css",
                        Route.resource(FleetPage.class, "/fleet/fleet.css"),
                        "/fleet.js",
                        Route.resource(FleetPage.class, "/fleet/fleet.js"),
                        "/dom.js",
                        Route.resource(PageServer.class, "/page/dom.js"),
                        "/state",
                        new Route("application/json", this::writeState),
                        "/results.csv",
                        new Route("text/csv", this::writeCsv)));
    }

    public String url() {
        return server.url();
    }

    private void writeState(String query, OutputStream out) throws IOException {
        Counts.Span span = Stream.of(Counts.Span.values())
                .filter(each -> each.name().equalsIgnoreCase(parameter(query, "span")))
                .findFirst()
                .orElse(Counts.Span.HOUR);
        Map<String, @Nullable Object> state;
        try (Database database = Database.openReadOnly(file)) {
            state = new FleetState(database, parameter(query, "device"), Instant.now()).read(span);
        }
        state.put("problem", brokerProblem.get().orElse(null));
        out.write(Json.write(state).getBytes(UTF_8));
    }

    /** The results that were there when it began, in the order in which they came. */
    private void writeCsv(String query, OutputStream out) throws IOException {
        try (Database database = Database.openReadOnly(file)) {
            long lastId = database.number("SELECT max(id) FROM results");
            CsvOutput.writeTo(out, csv -> {
                csv.row(CSV_COLUMNS);
                for (long id = database.number("SELECT min(id) FROM results"); id <= lastId; id += CSV_ROWS_AT_ONCE) {
                    database.query(
                                    "SELECT " + String.join(", ", CSV_COLUMNS)
                                            + " FROM results WHERE id BETWEEN ? AND ? AND ?3 IN ('', device)",
                                    FleetPage::cells,
                                    id,
                                    Math.min(lastId, id + CSV_ROWS_AT_ONCE - 1),
                                    parameter(query, "device"))
                            .forEach(csv::row);
                }
            });
        }
    }

    private static List<Object> cells(ResultSet row) throws SQLException {
        List<Object> cells = new ArrayList<>();
        for (int column = 1; column <= CSV_COLUMNS.size(); column++) {
            cells.add(requireNonNullElse(row.getObject(column), ""));
        }
        return cells;
    }

    /** Empty if it is not given. No value that means anything needs decoding. */
    private static String parameter(String query, String name) {
        return Stream.of(query.split("&", -1))
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> pair.substring(name.length() + 1))
                .findFirst()
                .orElse("");
    }

    @Override
    public void close() {
        server.close();
    }
}
