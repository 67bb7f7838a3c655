package org.specklet.app.device;

/** Whether a command has paused the device. A restart must not light a laser that someone turned off. */
public interface PauseMemory {
    boolean wasPaused();

    /** May wait on a disk, so it is not for the bench thread. Never throws. */
    void remember(boolean paused);
}
