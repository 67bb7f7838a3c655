package org.specklet.app.rig;

import org.specklet.core.medium.Medium;

/** Reads the measured medium that a simulated bench names. The runtime itself knows no foreign file format. */
@FunctionalInterface
public interface MediumReader {
    Medium read(String file);
}
