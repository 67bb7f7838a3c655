package org.specklet.modulator.dmd;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.specklet.core.Reason;
import org.specklet.core.bench.BenchFault;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.HidDevice;
import org.specklet.modulator.CellGrid;
import org.tinylog.Logger;

/**
 * A DMD behind TI's DLPC900, in pattern-on-the-fly mode: frames go up over USB, a reorder command picks a sequence
 * from them, and TRIG_IN_1 steps it. An upload takes a fifth of a second for each 24 frames, so frames that recur stay
 * on the chip. After any fault the whole set-up is sent again, since the chip may have lost power meanwhile.
 */
public final class Dlpc900 implements Dmd {
    public static final int USB_VENDOR = 0x0451;
    public static final int USB_PRODUCT = 0xC900;
    public static final int MIN_MICROS = 105;

    private static final int TABLE_ENTRIES = 400;

    /** Ten images, less a plane for one kept frame. One reorder command can name that many. */
    private static final int CAPACITY = 10 * Dlpc900Image.PLANES - 1;

    private static final int MAX_WIDTH_OF_ONE_CONTROLLER = 1920;

    private static final int IDLE_MODE = 0x0201;
    private static final int DMD_TYPE = 0x0206;
    private static final int HARDWARE_STATUS = 0x1A0A;
    private static final int DISPLAY_MODE = 0x1A1B;
    private static final int TRIGGER_OUT_1 = 0x1A1D;
    private static final int START_STOP = 0x1A24;
    private static final int BEGIN_IMAGE = 0x1A2A;
    private static final int IMAGE_DATA = 0x1A2B;
    private static final int SECOND_CONTROLLER = 2;
    private static final int CONFIGURE_TABLE = 0x1A31;
    private static final int REORDER_TABLE = 0x1A32;
    private static final int DEFINE_PATTERN = 0x1A34;
    private static final int TRIGGER_IN_1 = 0x1A35;
    private static final int TRIGGER_IN_2 = 0x1A36;

    private static final int STOP = 0;
    private static final int START = 2;
    private static final int ON_THE_FLY = 3;
    private static final int OFF = 0;
    private static final int ON = 1;
    private static final int RISING_EDGE = 0;
    private static final int FOR_EVER = 0;
    private static final int INCOMPATIBLE_OR_RESET_ERROR = 0b110;
    // The fields of a table entry. Its bit depth is 1 when those bits are 0.
    private static final int CLEAR_AFTERWARDS = 1 << 24;
    private static final int WHITE = 0b111 << 28;
    private static final int WAIT_FOR_TRIGGER = 1 << 31;
    private static final int PLANE_SHIFT = 11;
    /** Width and height by type: DLP6500, DLP9000, DLP670S, DLP500YX and DLP5500. */
    private static final int[][] SIZES = {{1920, 1080}, {2560, 1600}, {2716, 1600}, {2048, 1200}, {1024, 768}};

    private final Dlpc900Link link;
    private final TriggerLine trigger;
    private final CellGrid grid;
    private final Runnable onProgress;
    private final Dlpc900Image image;
    private final FrameTable uploaded;
    private final FrameTable kept;
    private final long[] sequenceKeys = new long[CAPACITY];
    private int sequenceLength;

    /** Where the last sequence of kept frames began. They are the likeliest to come again. */
    private int lastKept;

    private boolean resting = true;
    /** True while the chip is known to wait at entry 0. */
    private boolean atStart;

    /** {@code onProgress} runs after each piece of an upload, which can take seconds and is no hang. */
    public Dlpc900(HidDevice usb, TriggerLine trigger, CellGrid grid, Runnable onProgress) {
        this.onProgress = onProgress;
        this.link = new Dlpc900Link(usb);
        this.trigger = trigger;
        this.grid = grid;
        this.image = new Dlpc900Image(grid);
        this.uploaded = new FrameTable(grid, TABLE_ENTRIES);
        this.kept = new FrameTable(grid, TABLE_ENTRIES);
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
    public boolean canStopEarly() {
        return false;
    }

    @Override
    public void keep(MirrorFrames frames) {
        kept.clear();
        kept.addAll(frames);
        lastKept = 0;
    }

    @Override
    public void load(MirrorFrames frames) {
        boolean trusted = atStart && (resting || trigger.inStep());
        boolean changed = remember(frames);
        if (trusted && !changed && !resting) {
            return;
        }
        atStart = false;
        try {
            halt(trusted);
            if (kept.holdsAll(frames)) {
                lastKept = kept.indexOf(frames.key(0));
            }
            if (!uploaded.holdsAll(frames)) {
                chooseUpload(frames);
                defineTable(uploaded.count());
                upload(uploaded);
            }
            selectSequence();
            link.write(START_STOP, START);
        } catch (BusException e) {
            throw new BenchFault(Reason.MODULATOR_FAULT, "The DLPC900 cannot be loaded: " + e.getMessage(), e);
        }
        trigger.restart();
        atStart = true;
    }

    private boolean remember(MirrorFrames frames) {
        boolean changed = frames.count() != sequenceLength;
        sequenceLength = frames.count();
        for (int frame = 0; frame < sequenceLength; frame++) {
            long key = frames.key(frame);
            changed |= key != sequenceKeys[frame];
            sequenceKeys[frame] = key;
        }
        return changed;
    }

    /** Leaves the chip awake, stopped and in pattern-on-the-fly mode. */
    private void halt(boolean trusted) {
        if (resting || !trusted) {
            link.offer(IDLE_MODE, OFF);
            resting = false;
        }
        if (trusted) {
            link.write(START_STOP, STOP);
        } else {
            uploaded.clear();
            setUp();
        }
    }

    /** All kept frames, for a sequence of them. Any other sequence takes a few along in its last image's spare planes. */
    private void chooseUpload(MirrorFrames frames) {
        uploaded.clear();
        if (kept.holdsAll(frames)) {
            uploaded.addAll(kept);
            return;
        }
        uploaded.addAll(frames);
        int spare = Dlpc900Image.PLANES - uploaded.count() % Dlpc900Image.PLANES;
        for (int taken = 0; taken < Math.min(spare, kept.count()); taken++) {
            uploaded.add(kept, (lastKept + taken) % kept.count());
        }
    }

    private void selectSequence() {
        ByteBuffer order = link.parameters().putShort((short) sequenceLength).putInt(FOR_EVER);
        for (int place = 0; place < sequenceLength; place++) {
            order.putShort((short) uploaded.indexOf(sequenceKeys[place]));
        }
        link.write(REORDER_TABLE);
    }

    private void setUp() {
        if ((link.read(HARDWARE_STATUS) & INCOMPATIBLE_OR_RESET_ERROR) != 0) {
            throw new BusException(
                    "it cannot drive its DMD. With the power off, reseat the flex cable between them, and check that its firmware is for this DMD.");
        }
        int type = link.read(DMD_TYPE);
        if (type >= 1 && type <= SIZES.length) {
            int[] size = SIZES[type - 1];
            if (size[0] != grid.arrayWidth() || size[1] != grid.arrayHeight()) {
                throw new BusException("its DMD has other dimensions. Set size = " + Arrays.toString(size) + ".");
            }
        }
        // In video mode the chip refuses to stop, and a change of mode can start it again.
        link.offer(START_STOP, STOP);
        link.write(DISPLAY_MODE, ON_THE_FLY);
        link.write(START_STOP, STOP);
        // The sequence runs only while this input is held high.
        link.write(TRIGGER_IN_2, RISING_EDGE);

        link.parameters().putShort((short) MIN_MICROS).put((byte) RISING_EDGE);
        link.write(TRIGGER_IN_1);
        // High during each exposure, with neither edge delayed.
        link.parameters().put((byte) 0).putShort((short) 0).putShort((short) 0);
        link.write(TRIGGER_OUT_1);
    }

    private void defineTable(int count) {
        for (int entry = 0; entry < count; entry++) {
            link.parameters()
                    .putShort((short) entry)
                    .putInt(trigger.exposureMicros() | CLEAR_AFTERWARDS | WHITE | WAIT_FOR_TRIGGER)
                    .putInt(0)
                    .putShort((short) (entry / Dlpc900Image.PLANES | (entry % Dlpc900Image.PLANES) << PLANE_SHIFT));
            link.write(DEFINE_PATTERN);
        }

        link.parameters().putShort((short) count).putInt(FOR_EVER);
        link.write(CONFIGURE_TABLE);
    }

    /** The chip wants the last image first. A wide DMD has a controller for each half. */
    private void upload(MirrorFrames frames) {
        int controllers = grid.arrayWidth() > MAX_WIDTH_OF_ONE_CONTROLLER ? 2 : 1;
        int width = grid.arrayWidth() / controllers;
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
                    onProgress.run();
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

    /** Mirrors that stay tilted one way wear their hinges. In idle mode the chip flips them all evenly. */
    @Override
    public void rest() {
        if (resting) {
            return;
        }
        resting = true;
        try {
            link.offer(START_STOP, STOP);
            link.write(IDLE_MODE, ON);
        } catch (BusException e) {
            atStart = false;
            Logger.debug("The DLPC900 was not put in idle mode: {}", e.getMessage());
        }
    }
}
