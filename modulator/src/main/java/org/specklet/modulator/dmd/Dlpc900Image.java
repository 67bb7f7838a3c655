package org.specklet.modulator.dmd;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.specklet.modulator.CellGrid;

/**
 * Up to 24 frames as the bit planes of one image, in the DLPC900's enhanced run-length coding behind its 48-byte header
 * (DLPU018, sections 2.4.2 and 2.4.3). Its buffers are reused.
 */
final class Dlpc900Image {
    static final int PLANES = 24;

    private static final int HEADER_BYTES = 48;
    private static final int SIGNATURE = 0x646C7053;
    private static final int BYTE_COUNT_AT = 8;
    private static final byte PACKED_RGB = 1;
    private static final byte ENHANCED_RUN_LENGTH = 2;
    private static final int MAX_BYTES_PER_PIXEL = 4;

    private final CellGrid grid;
    private final int[] canvas;
    private final int[] row;
    private ByteBuffer bytes = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);

    Dlpc900Image(CellGrid grid) {
        this.grid = grid;
        this.canvas = grid.newCanvas();
        this.row = new int[grid.arrayWidth()];
    }

    /** Takes the frames of one image of the sequence. */
    void paint(MirrorFrames frames, int image) {
        Arrays.fill(canvas, 0);
        for (int plane = 0; plane < PLANES && image * PLANES + plane < frames.count(); plane++) {
            frames.paint(image * PLANES + plane, canvas, 1 << plane);
        }
    }

    /** The columns that one controller drives, ready to read. */
    ByteBuffer encode(int left, int width) {
        bytes.clear().putInt(SIGNATURE).putShort((short) width).putShort((short) grid.arrayHeight());
        bytes.putInt(0).putLong(-1).putInt(0);
        bytes.put(PACKED_RGB).put(ENHANCED_RUN_LENGTH).put((byte) 1);
        while (bytes.position() < HEADER_BYTES) {
            bytes.put((byte) 0);
        }
        Arrays.fill(row, 0);
        for (int y = 0; y < grid.arrayHeight(); y++) {
            reserve(MAX_BYTES_PER_PIXEL * width + HEADER_BYTES);
            if (advanceTo(y) || y == 0) {
                putRuns(left, left + width);
            } else {
                bytes.put((byte) 0).put((byte) 1);
                putLength(width);
            }
            bytes.putShort((short) 0);
        }
        bytes.put((byte) 0).put((byte) 1).put((byte) 0);
        while (bytes.position() % 4 != 0) {
            bytes.put((byte) 0);
        }
        return bytes.putInt(BYTE_COUNT_AT, bytes.position() - HEADER_BYTES).flip();
    }

    /** Moves {@code row} on to a line, and says whether it may differ from the line above. */
    private boolean advanceTo(int y) {
        int line = y - grid.top();
        int left = grid.left();
        int width = grid.width();
        if (line == grid.height()) {
            Arrays.fill(row, 0);
            return true;
        }
        if (line < 0
                || line > grid.height()
                || Arrays.equals(row, left, left + width, canvas, line * width, (line + 1) * width)) {
            return false;
        }
        System.arraycopy(canvas, line * width, row, left, width);
        return true;
    }

    private void putRuns(int from, int to) {
        for (int start = from, end = from; start < to; start = end) {
            int pixel = row[start];
            while (end < to && row[end] == pixel) {
                end++;
            }
            putLength(end - start);
            bytes.put((byte) (pixel >> 16)).put((byte) (pixel >> 8)).put((byte) pixel);
        }
    }

    private void putLength(int length) {
        if (length < 0x80) {
            bytes.put((byte) length);
        } else {
            bytes.put((byte) (length | 0x80)).put((byte) (length >> 7));
        }
    }

    private void reserve(int count) {
        if (bytes.remaining() < count) {
            bytes = ByteBuffer.allocate(2 * bytes.capacity() + count)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(bytes.flip());
        }
    }
}
