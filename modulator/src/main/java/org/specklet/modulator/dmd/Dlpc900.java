package org.specklet.modulator.dmd;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.specklet.core.Reason;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.HidDevice;

/**
 * A DMD behind TI's DLPC900, in pattern-on-the-fly mode: a sequence goes up over USB, and TRIG_IN_1 steps it. After any
 * fault the whole set-up is sent again, since the chip may have lost power meanwhile.
 */
public final class Dlpc900 implements Dmd {
    public static final int USB_VENDOR = 0x0451;
    public static final int USB_PRODUCT = 0xC900;
    public static final int MIN_MICROS = 105;

    private static final int CAPACITY = 400;
    private static final int MAX_WIDTH_OF_ONE_CONTROLLER = 1920;

    private static final int DMD_TYPE = 0x0206;
    private static final int HARDWARE_STATUS = 0x1A0A;
    private static final int DISPLAY_MODE = 0x1A1B;
    private static final int TRIGGER_OUT_1 = 0x1A1D;
    private static final int START_STOP = 0x1A24;
    private static final int BEGIN_IMAGE = 0x1A2A;
    private static final int IMAGE_DATA = 0x1A2B;
    private static final int SECOND_CONTROLLER = 2;
    private static final int CONFIGURE_TABLE = 0x1A31;
    private static final int DEFINE_PATTERN = 0x1A34;
    private static final int TRIGGER_IN_1 = 0x1A35;

    private static final int STOP = 0;
    private static final int START = 2;
    private static final int ON_THE_FLY = 3;
    private static final int INCOMPATIBLE_OR_RESET_ERROR = 0b110;
    /** Waits for a trigger, white, one bit deep, cleared afterwards. */
    private static final int TRIGGERED_BIT_PLANE = 0xF1;
    /** Width and height by type: DLP6500, DLP9000, DLP670S, DLP500YX and DLP5500. */
    private static final int[][] SIZES = {{1920, 1080}, {2560, 1600}, {2716, 1600}, {2048, 1200}, {1024, 768}};

    private final Dlpc900Link link;
    private final TriggerLine trigger;
    private final CellGrid grid;
    private final Dlpc900Image image;
    private final long[] loadedKeys = new long[CAPACITY];
    private int loadedCount;
    /** True while the chip is known to wait at entry 0. */
    private boolean atStart;

    public Dlpc900(HidDevice usb, TriggerLine trigger, CellGrid grid) {
        this.link = new Dlpc900Link(usb);
        this.trigger = trigger;
        this.grid = grid;
        this.image = new Dlpc900Image(grid);
    }

    @Override
    public int capacity() {
        return CAPACITY;
    }

    @Override
    public boolean showsAnyFrame() {
        return true;
    }

    @Override
    public void load(MirrorFrames frames) {
        boolean trusted = atStart && trigger.inStep();
        boolean changed = remember(frames);
        if (trusted && !changed) {
            return;
        }
        atStart = false;
        try {
            link.write(START_STOP, STOP);
            if (!trusted) {
                setUp();
            }
            defineTable(frames.count());
            upload(frames);
            link.write(START_STOP, START);
        } catch (BusException e) {
            throw new BenchFault(Reason.MODULATOR_FAULT, "The DLPC900 cannot be loaded: " + e.getMessage(), e);
        }
        trigger.restart();
        atStart = true;
    }

    private boolean remember(MirrorFrames frames) {
        boolean changed = frames.count() != loadedCount;
        loadedCount = frames.count();
        for (int frame = 0; frame < loadedCount; frame++) {
            long key = frames.key(frame);
            changed |= key != loadedKeys[frame];
            loadedKeys[frame] = key;
        }
        return changed;
    }

    private void setUp() {
        if ((link.read(HARDWARE_STATUS) & INCOMPATIBLE_OR_RESET_ERROR) != 0) {
            throw new BusException("it cannot drive its DMD. With the power off, reseat the flex cable between them.");
        }
        int type = link.read(DMD_TYPE);
        if (type >= 1 && type <= SIZES.length) {
            int[] size = SIZES[type - 1];
            if (size[0] != grid.dmdWidth() || size[1] != grid.dmdHeight()) {
                throw new BusException("its DMD has other dimensions. Set size = " + Arrays.toString(size) + ".");
            }
        }
        link.write(DISPLAY_MODE, ON_THE_FLY);
        // The shortest delay, on the rising edge.
        link.parameters().putShort((short) MIN_MICROS).put((byte) 0);
        link.write(TRIGGER_IN_1);
        // High during each exposure, with neither edge delayed.
        link.parameters().put((byte) 0).putShort((short) 0).putShort((short) 0);
        link.write(TRIGGER_OUT_1);
    }

    private void defineTable(int count) {
        for (int entry = 0; entry < count; entry++) {
            link.parameters()
                    .putShort((short) entry)
                    .putInt(trigger.exposureMicros() | TRIGGERED_BIT_PLANE << 24)
                    .putInt(0)
                    .putShort((short) (entry / Dlpc900Image.PLANES | (entry % Dlpc900Image.PLANES) << 11));
            link.write(DEFINE_PATTERN);
        }
        // Repeats for ever.
        link.parameters().putShort((short) count).putInt(0);
        link.write(CONFIGURE_TABLE);
    }

    /** The chip wants the last image first. A wide DMD has a controller for each half. */
    private void upload(MirrorFrames frames) {
        int controllers = grid.dmdWidth() > MAX_WIDTH_OF_ONE_CONTROLLER ? 2 : 1;
        int width = grid.dmdWidth() / controllers;
        for (int index = (frames.count() - 1) / Dlpc900Image.PLANES; index >= 0; index--) {
            image.paint(frames, index);
            for (int controller = 0; controller < controllers; controller++) {
                ByteBuffer bytes = image.encode(controller * width, width);
                link.parameters().putShort((short) index).putInt(bytes.limit());
                link.write(BEGIN_IMAGE + controller * SECOND_CONTROLLER);
                int most = Dlpc900Link.MAX_PARAMETER_BYTES - Short.BYTES;
                for (int from = 0; from < bytes.limit(); from += most) {
                    int length = Math.min(most, bytes.limit() - from);
                    ByteBuffer chunk = link.parameters().putShort((short) length);
                    chunk.put(chunk.position(), bytes, from, length).position(chunk.position() + length);
                    link.write(IMAGE_DATA + controller * SECOND_CONTROLLER);
                }
            }
        }
    }

    @Override
    public void show(int index) {
        atStart = false;
        trigger.step();
    }

    @Override
    public void confirm() {
        trigger.requireStillLit();
    }

    @Override
    public void finish() {
        trigger.requireInStep();
        atStart = true;
    }
}
