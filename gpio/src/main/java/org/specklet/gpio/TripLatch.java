package org.specklet.gpio;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.store.AtomicFile;
import org.specklet.core.store.Json;
import org.tinylog.Logger;

/**
 * Remembers, in a file, that the laser tripped. Whatever the file holds, its presence keeps the laser off.
 *
 * @param clearCommand what a person types to clear it
 */
public record TripLatch(Path file, String clearCommand) {
    private static final int VERSION = 1;

    /** For a latch whose config is not at hand. */
    public TripLatch(Path file) {
        this(file, "specklet clear --config FILE");
    }

    /** Only a file that is known to be absent counts as clear. */
    public boolean isSet() {
        return !Files.notExists(file);
    }

    /** Makes an empty spare file, so that a trip needs only a rename, which works on a full disk too. */
    public void reserve() {
        try {
            if (!Files.exists(spare())) {
                Files.createFile(spare());
            }
        } catch (IOException e) {
            throw new JobException(spare() + ": cannot be made. Free some space on that disk.", e);
        }
    }

    public void set(String cause, long epochMillis) {
        try {
            Files.move(spare(), file, StandardCopyOption.ATOMIC_MOVE);
            AtomicFile.sync(file.resolveSibling("."));
        } catch (IOException noSpare) {
            Logger.debug("The latch has no spare file: {}", noSpare.getMessage());
        }
        try {
            note(cause, epochMillis);
        } catch (JobException | InputException e) {
            if (!Files.exists(file)) {
                throw e;
            }
        }
    }

    private Path spare() {
        return file.resolveSibling(file.getFileName() + ".spare");
    }

    private void note(String cause, long epochMillis) {
        Map<String, Object> trip = new LinkedHashMap<>();
        trip.put("version", VERSION);
        trip.put("time", Instant.ofEpochMilli(epochMillis).toString());
        trip.put("cause", cause);
        AtomicFile.write(file, Json.write(trip) + "\n");
    }

    public String cause() {
        try {
            return String.valueOf(Json.parseObject(Files.readAllBytes(file), file.toString())
                    .getOrDefault("cause", "no cause was noted"));
        } catch (IOException | InputException e) {
            return "its cause could not be noted in " + file + ", perhaps because the disk was full";
        }
    }

    public void clear() {
        try {
            Files.deleteIfExists(file);
            AtomicFile.sync(file.resolveSibling("."));
        } catch (IOException e) {
            throw new JobException(file + ": cannot be removed. Run this as the service's user, or with sudo.", e);
        }
    }
}
