package org.specklet.app.rig;

import org.specklet.core.bus.FrameSource;
import org.specklet.core.bus.Framebuffer;
import org.specklet.core.bus.HidDevice;
import org.specklet.simulator.SimulatedBoard;

/** The chip models that {@link Wiring#attach} has put on a simulated board. */
record SimulatedHardware(SimulatedBoard board) implements Hardware {
    @Override
    public HidDevice usb(DmdWiring dmd) {
        return board.usb(dmd.table());
    }

    @Override
    public Framebuffer screen(DmdWiring dmd) {
        return board.screen(dmd.table());
    }

    @Override
    public FrameSource camera(CameraWiring camera) {
        return board.camera();
    }
}
