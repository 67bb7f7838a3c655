package org.specklet.app.rig;

import org.specklet.core.bus.Board;
import org.specklet.core.bus.FrameSource;
import org.specklet.core.bus.Framebuffer;
import org.specklet.core.bus.HidDevice;

/** Everything that the drivers can be connected to. {@link Rig} chooses the real or the simulated kind, once. */
interface Hardware {
    Board board();

    /** The USB link of a DLPC900. */
    HidDevice usb(DmdWiring dmd);

    /** The video output that feeds a DMD. */
    Framebuffer screen(DmdWiring dmd);

    FrameSource camera(CameraWiring camera);
}
