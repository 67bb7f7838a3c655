package org.specklet.simulator.dmd;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.Framebuffer;
import org.specklet.simulator.Fault;
import org.specklet.simulator.Simulation;

/** A DMD on the video output, with 32-bit pixels. What is drawn reaches the mirrors two refreshes later. */
public final class VideoModel implements Framebuffer {
    private static final long LATENCY_NANOS = 33_400_000;
    private static final long FRAME_NANOS = 16_700_000;

    /** In plain video mode the mirrors rest between colours, and limited range shortens white still more. */
    private static final long RESTING_NANOS = 3_000_000;

    private static final int PIXEL_BYTES = 4;

    private final Simulation simulation;
    private final MirrorOptics optics;
    private final Layout layout;
    private final byte[] memory;
    private final BitSet litRows = new BitSet();
    private boolean refreshDue;
    private Runnable picture = () -> {};
    private boolean chopping;

    public VideoModel(Simulation simulation, MirrorOptics optics, int width, int height) {
        this.simulation = simulation;
        this.optics = optics;
        layout = new Layout(width, height, (width + 16) * PIXEL_BYTES, PIXEL_BYTES);
        memory = new byte[height * layout.strideBytes()];
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public void write(int offset, byte[] bytes, int length) {
        if (simulation.faults().active(Fault.TRANSFER_FAILED)) {
            throw new BusException("the framebuffer cannot be written.");
        }
        System.arraycopy(bytes, 0, memory, offset, length);
        if (IntStream.range(0, length).anyMatch(i -> bytes[i] != 0)) {
            litRows.set(offset / layout.strideBytes());
        }
        if (!refreshDue && !simulation.faults().active(Fault.TRIGGER_LOST)) {
            refreshDue = true;
            simulation.ticker().schedule(simulation.ticker().nanos() + LATENCY_NANOS, this::refresh);
        }
    }

    private void refresh() {
        refreshDue = false;
        picture = optics.prepare(sink -> litRows.stream()
                .forEach(y -> Mirrors.runsOfRow(
                        y, 0, layout.width(), x -> memory[y * layout.strideBytes() + x * PIXEL_BYTES] != 0, sink)));
        picture.run();
        if (!chopping) {
            chop();
        }
    }

    private void chop() {
        chopping = simulation.faults().active(Fault.MIRRORS_CHOPPED);
        if (chopping) {
            long now = simulation.ticker().nanos();
            simulation.ticker().schedule(now + FRAME_NANOS - RESTING_NANOS, optics.prepare(Mirrors.ALL_OFF));
            simulation.ticker().schedule(now + FRAME_NANOS, () -> {
                picture.run();
                chop();
            });
        }
    }

    @Override
    public void close() {
        // The picture stays on the mirrors.
    }
}
