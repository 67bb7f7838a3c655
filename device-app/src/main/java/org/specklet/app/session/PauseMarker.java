package org.specklet.app.session;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.specklet.app.device.PauseMemory;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.store.AtomicFile;
import org.tinylog.Logger;

/** Remembers a pause as a file in the state directory. */
record PauseMarker(Path file) implements PauseMemory {
    @Override
    public boolean wasPaused() {
        boolean paused = Files.exists(file);
        if (paused) {
            Logger.warn("The device is paused. Send it `resume`, or delete {} and start it again.", file);
        }
        return paused;
    }

    @Override
    public void remember(boolean paused) {
        try {
            if (paused) {
                AtomicFile.write(file, "");
            } else {
                Files.deleteIfExists(file);
            }
        } catch (IOException | JobException | InputException e) {
            Logger.warn("A restart will not remember this: {}", e.getMessage());
        }
    }
}
