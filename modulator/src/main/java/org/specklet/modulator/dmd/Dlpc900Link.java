package org.specklet.modulator.dmd;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.specklet.core.bus.BusException;
import org.specklet.core.bus.HidDevice;

/** The DLPC900's USB commands (TI's DLPU018, section 1.2). Each is acknowledged, and a refusal is explained. */
final class Dlpc900Link {
    static final int MAX_PARAMETER_BYTES = 506;

    private static final int READ = 0x80;
    private static final int REPLY_WANTED = 0x40;
    private static final int REFUSED = 0x20;
    private static final int REPLY_HEADER_BYTES = 4;
    private static final int COMMAND_HEADER_BYTES = 6;
    private static final int MAX_STALE_REPLIES = 8;
    private static final int ERROR_CODE = 0x0100;
    private static final List<String> ERRORS = List.of(
            "no error",
            "batch file checksum error",
            "device failure",
            "invalid command number",
            "incompatible controller and DMD",
            "command not allowed in this mode",
            "invalid parameter",
            "item not present",
            "out of memory",
            "invalid image compression",
            "pattern bit number out of range",
            "image not in flash",
            "dark time out of range",
            "signal delay out of range",
            "exposure time out of range",
            "pattern number out of range",
            "invalid pattern definition",
            "image address out of range");

    private final HidDevice usb;
    private final ByteBuffer message =
            ByteBuffer.allocate(COMMAND_HEADER_BYTES + MAX_PARAMETER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final byte[] report = new byte[HidDevice.REPORT_BYTES];
    private byte sequence;

    Dlpc900Link(HidDevice usb) {
        this.usb = usb;
    }

    /** Where to put the parameters of the next {@link #write}. */
    ByteBuffer parameters() {
        return message.clear().position(COMMAND_HEADER_BYTES);
    }

    void write(int command) {
        exchange(REPLY_WANTED, command);
        requireAccepted(command);
    }

    void write(int command, int onlyByte) {
        parameters().put((byte) onlyByte);
        write(command);
    }

    /** Sends a command that the chip may refuse, because it has nothing to do in its present mode. */
    void offer(int command, int onlyByte) {
        parameters().put((byte) onlyByte);
        exchange(REPLY_WANTED, command);
    }

    /** The first byte of the answer. */
    int read(int command) {
        parameters();
        exchange(READ | REPLY_WANTED, command);
        requireAccepted(command);
        return report[REPLY_HEADER_BYTES] & 0xFF;
    }

    private void requireAccepted(int command) {
        if ((report[0] & REFUSED) != 0) {
            int code = command == ERROR_CODE ? 0xFF : read(ERROR_CODE);
            throw new BusException(String.format(
                    Locale.ROOT,
                    "it refused command %04X with error %d (%s). Turn it off and on.",
                    command,
                    code,
                    code < ERRORS.size() ? ERRORS.get(code) : "internal error"));
        }
    }

    private void exchange(int flags, int command) {
        int length = message.position();
        message.put(0, (byte) flags)
                .put(1, ++sequence)
                .putShort(2, (short) (length - REPLY_HEADER_BYTES))
                .putShort(4, (short) command);
        for (int from = 0; from < length; from += report.length) {
            Arrays.fill(report, (byte) 0);
            message.get(from, report, 0, Math.min(report.length, length - from));
            usb.write(report);
        }
        for (int stale = 0; stale <= MAX_STALE_REPLIES; stale++) {
            usb.read(report);
            if (report[1] == sequence) {
                return;
            }
        }
        throw new BusException("its replies answer other commands. Close any other program that uses it.");
    }
}
