package org.specklet.station.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.specklet.core.InputException;

class DatabaseTest {
    @TempDir
    Path folder;

    @Test
    void aFileThatIsNotTheCollectorsIsRefusedAndLeftAlone() throws IOException {
        Path text = Files.writeString(folder.resolve("notes.txt"), "Not a database, though it is long enough for one.");
        assertThatThrownBy(() -> Database.open(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("not an SQLite");
        assertThat(text).content().startsWith("Not a database");

        Path other = folder.resolve("other.sqlite");
        try (Database database = Database.open(other)) {
            database.update("PRAGMA application_id = 0");
        }
        assertThatThrownBy(() -> Database.open(other)).hasMessageContaining("another program's");
    }

    @Test
    void aLaterVersionAsksForAnUpgrade() {
        Path file = folder.resolve("a name with ? and #.sqlite");
        try (Database database = Database.open(file)) {
            database.update("PRAGMA user_version = 99");
        }
        assertThat(file).exists();
        assertThatThrownBy(() -> Database.open(file)).hasMessageContaining("Upgrade");
    }
}
