package org.specklet.station.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.store.AtomicFile;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** One connection to the collector's file, for one thread. Every value goes in as a parameter, never as SQL. */
public final class Database implements AutoCloseable {
    /** "SPKC", by which the file is told from any other database. */
    private static final int APPLICATION_ID = 0x53504B43;

    private static final int VERSION = 1;
    private static final Duration BUSY_DEADLINE = Duration.ofSeconds(30);
    private static final int CACHE_KIB = 16 << 10;
    private static final int MAX_IDLE_LOG_BYTES = 64 << 20;
    /** Each checkpoint waits for the disk twice, and the default of 1,000 pages fills in a blink. */
    private static final int CHECKPOINT_PAGES = 10_000;

    private final Path file;
    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    /** Makes something of the current row. */
    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private Database(Path file, SQLiteConfig config) {
        this.file = file;
        config.setBusyTimeout((int) BUSY_DEADLINE.toMillis());
        config.setGetGeneratedKeys(false);
        try {
            connection = config.createConnection(
                    "jdbc:sqlite:" + file.toAbsolutePath().toUri());
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Opens the file, and makes it if it is missing. A commit survives the death of the process. */
    public static Database open(Path file) {
        AtomicFile.requireWritable(file);
        Database database = new Database(file, new SQLiteConfig());
        try {
            database.prepareForWriting();
            return database;
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    public static Database openReadOnly(Path file) {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        return new Database(file, config);
    }

    private void prepareForWriting() {
        boolean empty = number("SELECT count(*) FROM sqlite_schema") == 0;
        if (!empty && number("PRAGMA application_id") != APPLICATION_ID) {
            throw new InputException(file + ": is another program's database. Name a new file.");
        }
        if (number("PRAGMA user_version") > VERSION) {
            throw new InputException(file + ": was written by a later specklet. Upgrade to use it.");
        }
        script("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -" + CACHE_KIB
                + "; PRAGMA wal_autocheckpoint = " + CHECKPOINT_PAGES + "; PRAGMA journal_size_limit = "
                + MAX_IDLE_LOG_BYTES);
        if (empty) {
            transaction(() -> script(
                    schema() + "PRAGMA application_id = " + APPLICATION_ID + "; PRAGMA user_version = " + VERSION));
        }
    }

    private static String schema() {
        try (InputStream in = requireNonNull(Database.class.getResourceAsStream("/fleet/schema-1.sql"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void script(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** If the work fails, close the database, which takes all of it back. */
    public void transaction(Runnable work) {
        update("BEGIN IMMEDIATE");
        work.run();
        update("COMMIT");
    }

    /** Gives the number of rows that changed. */
    public int update(String sql, @Nullable Object... values) {
        try {
            return statement(sql, values).executeUpdate();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... values) {
        try (ResultSet rows = statement(sql, values).executeQuery()) {
            List<T> items = new ArrayList<>();
            while (rows.next()) {
                items.add(reader.read(rows));
            }
            return items;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Each row, by its columns' names. */
    public List<Map<String, @Nullable Object>> rows(String sql, @Nullable Object... values) {
        return query(
                sql,
                row -> {
                    Map<String, @Nullable Object> cells = new LinkedHashMap<>();
                    for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
                        cells.put(row.getMetaData().getColumnLabel(column), row.getObject(column));
                    }
                    return cells;
                },
                values);
    }

    /** The first cell; 0 if there is none, or it is null. */
    public long number(String sql, @Nullable Object... values) {
        List<Long> numbers = query(sql, row -> row.getLong(1), values);
        return numbers.isEmpty() ? 0 : numbers.get(0);
    }

    private PreparedStatement statement(String sql, @Nullable Object[] values) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int index = 0; index < values.length; index++) {
            statement.setObject(index + 1, values[index]);
        }
        return statement;
    }

    private RuntimeException failure(SQLException cause) {
        if (cause.getErrorCode() == SQLiteErrorCode.SQLITE_NOTADB.code) {
            return new InputException(file + ": is not an SQLite database. Name a new file.", cause);
        }
        return new JobException(file + ": cannot be used (" + cause.getMessage() + "). Check the disk.", cause);
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }
}
