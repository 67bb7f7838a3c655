package org.specklet.simulator.dmd;

import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.HidDevice;
import org.specklet.core.bus.Ticker;
import org.specklet.simulator.Fault;
import org.specklet.simulator.Faults;
import org.specklet.simulator.SimulatedBoard;

/**
 * The DLPC900's USB commands in pattern-on-the-fly mode (DLPU018). A command that the chip would refuse gets its error
 * code; traffic that is no command at all throws. It starts as other software may have left it: in video mode, with
 * TRIG_IN_2 inverted. That input is taken to be held high.
 */
public final class Dlpc900Model implements HidDevice {
    private static final int READ = 0x80;
    private static final int REPLY = 0x40;
    private static final int ERROR = 0x20;
    private static final int MAX_PAYLOAD = 508;
    private static final int MAX_ENTRIES = 400;
    private static final int MIN_MICROS = 105;
    private static final int ON_THE_FLY = 3;
    private static final int VIDEO = 0;

    /** A full-speed HID endpoint moves one report a millisecond. */
    private static final long REPORT_NANOS = 1_000_000;

    private static final int ONE_CONTROLLER_WIDTH = 1920;

    // The guide's names.
    private static final int READ_ERROR_CODE = 0x0100;
    private static final int DMD_IDLE_MODE = 0x0201;
    private static final int FIRMWARE_TYPE = 0x0206;
    private static final int HARDWARE_STATUS = 0x1A0A;
    private static final int DISPLAY_MODE = 0x1A1B;
    private static final int TRIGGER_OUT_1 = 0x1A1D;
    private static final int START_STOP = 0x1A24;
    private static final int INIT_BMP_PRIMARY = 0x1A2A;
    private static final int BMP_LOAD_PRIMARY = 0x1A2B;
    private static final int INIT_BMP_SECONDARY = 0x1A2C;
    private static final int BMP_LOAD_SECONDARY = 0x1A2D;
    private static final int LUT_CONFIGURATION = 0x1A31;
    private static final int LUT_REORDER = 0x1A32;
    private static final int LUT_DEFINITION = 0x1A34;
    private static final int TRIGGER_IN_1 = 0x1A35;
    private static final int TRIGGER_IN_2 = 0x1A36;

    private static final int STOP = 0;
    private static final int START = 2;

    private static final int UNKNOWN_COMMAND = 3;
    private static final int WRONG_MODE = 5;
    private static final int BAD_PARAMETER = 6;
    private static final int NOT_PRESENT = 7;
    private static final int BAD_COMPRESSION = 9;

    private final TriggeredMirrors mirrors;
    private final Faults faults;
    private final Ticker ticker;
    private final int width;
    private final int height;
    private final int controllers;
    private final ByteArrayOutputStream message = new ByteArrayOutputStream();
    private final Queue<byte[]> replies = new ArrayDeque<>();
    private final Map<Integer, Entry> table = new HashMap<>();
    /** By controller, then by image index. */
    private final Map<List<Integer>, SplashImage> images = new HashMap<>();

    private @Nullable Upload upload;
    private int mode = VIDEO;
    private int entries;
    private int[] order = new int[0];
    private int lastError;
    private boolean running;
    private boolean enabledByLowTrigger2 = true;
    private volatile boolean idle;
    private final AtomicLong imagesReceived = new AtomicLong();

    /** Entries as the optics see them, worked out once for each upload. */
    private final Map<Integer, TriggeredMirrors.Frame> prepared = new HashMap<>();

    private record Entry(int exposureMicros, int image, int plane) {}

    private record Upload(List<Integer> place, int size, ByteArrayOutputStream bytes) {}

    /** The chip's answer to a command that it does not carry out. */
    private static final class Refusal extends Exception {
        private final int code;

        Refusal(int code) {
            this.code = code;
        }
    }

    public Dlpc900Model(SimulatedBoard board, TriggeredMirrors mirrors, int width, int height) {
        this.mirrors = mirrors;
        this.faults = board.faults();
        this.ticker = board.ticker();
        this.width = width;
        this.height = height;
        controllers = width > ONE_CONTROLLER_WIDTH ? 2 : 1;
    }

    /** Any thread may ask. */
    public long imagesReceived() {
        return imagesReceived.get();
    }

    /** Whether the mirrors flip evenly, which spares their hinges. Any thread may ask. */
    public boolean isIdle() {
        return idle;
    }

    @Override
    public void write(byte[] report) {
        ticker.sleepNanos(REPORT_NANOS);
        if (faults.active(Fault.TRANSFER_FAILED)) {
            message.reset();
            throw new BusException("its USB link failed. Check its cable and its power.");
        }
        message.writeBytes(report);
        ByteBuffer bytes = ByteBuffer.wrap(message.toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
        int payload = bytes.getChar(2);
        if (report.length != REPORT_BYTES || payload < 2 || payload > MAX_PAYLOAD) {
            throw new IllegalStateException("DLPC900: a command of " + payload + " bytes");
        }
        if (bytes.limit() >= 4 + payload) {
            message.reset();
            answer(
                    bytes.get(0),
                    bytes.get(1),
                    bytes.getChar(4),
                    bytes.limit(4 + payload).position(6));
        }
    }

    private void answer(byte flags, byte sequence, int command, ByteBuffer data) {
        byte[] reply = new byte[REPORT_BYTES];
        reply[0] = flags;
        reply[1] = sequence;
        try {
            if ((flags & READ) != 0) {
                reply[2] = 1;
                reply[4] = (byte) query(command);
            } else {
                obey(command, data);
                require(!data.hasRemaining(), BAD_PARAMETER);
            }
        } catch (Refusal | BufferUnderflowException e) {
            reply[0] |= ERROR;
            lastError = e instanceof Refusal refusal ? refusal.code : BAD_PARAMETER;
        }
        if ((flags & REPLY) != 0) {
            replies.add(reply);
        }
    }

    private int query(int command) throws Refusal {
        return switch (command) {
            case READ_ERROR_CODE -> lastError;
            case HARDWARE_STATUS -> 1; // Initialised, with no error.
            case FIRMWARE_TYPE -> width == ONE_CONTROLLER_WIDTH ? 1 : 0; // A DLP6500, or unknown.
            default -> throw new Refusal(UNKNOWN_COMMAND);
        };
    }

    private void obey(int command, ByteBuffer data) throws Refusal {
        require(command == DMD_IDLE_MODE || !idle, WRONG_MODE);
        require(command == START_STOP || !running, WRONG_MODE);
        require(command == DISPLAY_MODE || command == DMD_IDLE_MODE || mode == ON_THE_FLY, WRONG_MODE);
        switch (command) {
            case DMD_IDLE_MODE -> idle = data.get() != 0;
            case START_STOP -> startOrStop(data.get());
            case DISPLAY_MODE -> {
                // A change of mode can leave the sequencer running.
                mode = data.get();
                running = mode != VIDEO;
            }
            case TRIGGER_IN_1 -> require(data.getChar() >= MIN_MICROS && data.get() == 0, BAD_PARAMETER);
            case TRIGGER_IN_2 -> enabledByLowTrigger2 = data.get() != 0;
            case TRIGGER_OUT_1 ->
                require(data.get() == 0 && data.getShort() >= -20 && data.getShort() >= -20, BAD_PARAMETER);
            case LUT_DEFINITION -> define(data);
            case LUT_CONFIGURATION -> configure(data);
            case LUT_REORDER -> reorder(data);
            case INIT_BMP_PRIMARY, INIT_BMP_SECONDARY ->
                upload = new Upload(
                        List.of(command == INIT_BMP_PRIMARY ? 0 : 1, (int) data.getChar()),
                        data.getInt(),
                        new ByteArrayOutputStream());
            case BMP_LOAD_PRIMARY, BMP_LOAD_SECONDARY -> receive(command == BMP_LOAD_PRIMARY ? 0 : 1, data);
            default -> throw new Refusal(UNKNOWN_COMMAND);
        }
    }

    private void define(ByteBuffer data) throws Refusal {
        int index = data.getChar();
        int exposureAndFlags = data.getInt();
        data.getInt(); // The dark time, and trigger output 2.
        int source = data.getChar();
        Entry entry = new Entry(exposureAndFlags & 0xFFFFFF, source & 0x7FF, source >> 11);
        boolean oneBitOnTrigger = (exposureAndFlags >>> 24 & 0x8E) == 0x80;
        require(
                index < MAX_ENTRIES && oneBitOnTrigger && entry.exposureMicros >= MIN_MICROS && entry.plane < 24,
                BAD_PARAMETER);
        table.put(index, entry);
    }

    private void configure(ByteBuffer data) throws Refusal {
        entries = data.getChar();
        require(entries >= 1 && entries <= MAX_ENTRIES && data.getInt() == 0, BAD_PARAMETER);
        images.clear();
        prepared.clear();
        order = IntStream.range(0, entries).toArray();
    }

    private void reorder(ByteBuffer data) throws Refusal {
        int[] wanted = new int[data.getChar()];
        require(wanted.length >= 1 && data.getInt() == 0, BAD_PARAMETER);
        for (int place = 0; place < wanted.length; place++) {
            wanted[place] = data.getChar();
            require(wanted[place] < entries, BAD_PARAMETER);
        }
        order = wanted;
    }

    private void receive(int controller, ByteBuffer data) throws Refusal {
        int length = data.getChar();
        if (upload == null
                || upload.place.get(0) != controller
                || length != data.remaining()
                || length > upload.size - upload.bytes.size()) {
            throw new Refusal(BAD_PARAMETER);
        }
        byte[] chunk = new byte[length];
        data.get(chunk);
        upload.bytes.writeBytes(chunk);
        if (upload.bytes.size() == upload.size) {
            // Images must come last first.
            require(!images.containsKey(List.of(controller, upload.place.get(1) - 1)), BAD_PARAMETER);
            try {
                images.put(upload.place, new SplashImage(upload.bytes.toByteArray(), width / controllers, height));
                imagesReceived.incrementAndGet();
            } catch (IllegalArgumentException | BufferUnderflowException e) {
                throw new Refusal(BAD_COMPRESSION);
            }
        }
    }

    private void startOrStop(int action) throws Refusal {
        require(action == STOP || (action == START && entries > 0), BAD_PARAMETER);
        List<TriggeredMirrors.Frame> loop = new ArrayList<>();
        for (int place = 0; action == START && place < order.length; place++) {
            loop.add(frame(order[place]));
        }
        running = action == START;
        mirrors.play(enabledByLowTrigger2 ? List.of() : loop, 0);
    }

    private TriggeredMirrors.Frame frame(int index) throws Refusal {
        if (!prepared.containsKey(index)) {
            Entry entry = present(table.get(index));
            List<Mirrors> halves = new ArrayList<>();
            for (int controller = 0; controller < controllers; controller++) {
                halves.add(present(images.get(List.of(controller, entry.image)))
                        .plane(entry.plane, controller * width / controllers));
            }
            prepared.put(
                    index, mirrors.frame(sink -> halves.forEach(half -> half.forEachRun(sink)), entry.exposureMicros));
        }
        return present(prepared.get(index));
    }

    private static <T> T present(@Nullable T item) throws Refusal {
        if (item == null) {
            throw new Refusal(NOT_PRESENT);
        }
        return item;
    }

    private static void require(boolean holds, int code) throws Refusal {
        if (!holds) {
            throw new Refusal(code);
        }
    }

    @Override
    public void read(byte[] report) {
        ticker.sleepNanos(REPORT_NANOS);
        byte[] reply = replies.poll();
        if (reply == null) {
            throw new BusException("it does not answer.");
        }
        System.arraycopy(reply, 0, report, 0, REPORT_BYTES);
    }

    @Override
    public void close() {
        replies.clear();
    }
}
