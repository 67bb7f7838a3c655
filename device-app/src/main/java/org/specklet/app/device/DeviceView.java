package org.specklet.app.device;

import org.specklet.core.model.Model;

/** What may be seen of a running device, from any thread. No method ever makes the bench wait. */
public interface DeviceView {
    String deviceId();

    boolean simulated();

    /** Take one and read everything from it, so that the parts belong together. */
    DeviceSnapshot snapshot();

    default Health health() {
        return snapshot().health();
    }

    /** The model in use. */
    Model model();
}
