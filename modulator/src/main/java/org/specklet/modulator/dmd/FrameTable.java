package org.specklet.modulator.dmd;

import org.specklet.modulator.CellGrid;

/** The frames that a DLPC900 holds, drawn from several sequences. Allocates nothing. */
final class FrameTable implements MirrorFrames {
    static final int ABSENT = -1;

    private final CellGrid grid;
    private final MirrorFrames[] sources;
    private final int[] sourceFrames;
    private final long[] keys;
    private int count;

    FrameTable(CellGrid grid, int capacity) {
        this.grid = grid;
        this.sources = new MirrorFrames[capacity];
        this.sourceFrames = new int[capacity];
        this.keys = new long[capacity];
    }

    void clear() {
        count = 0;
    }

    /** Adds a frame, unless it is there already or the table is full. It can be painted until its source changes. */
    void add(MirrorFrames source, int frame) {
        long key = source.key(frame);
        if (count < keys.length && indexOf(key) == ABSENT) {
            sources[count] = source;
            sourceFrames[count] = frame;
            keys[count++] = key;
        }
    }

    void addAll(MirrorFrames source) {
        for (int frame = 0; frame < source.count(); frame++) {
            add(source, frame);
        }
    }

    int indexOf(long key) {
        for (int index = 0; index < count; index++) {
            if (keys[index] == key) {
                return index;
            }
        }
        return ABSENT;
    }

    boolean holdsAll(MirrorFrames frames) {
        for (int frame = 0; frame < frames.count(); frame++) {
            if (indexOf(frames.key(frame)) == ABSENT) {
                return false;
            }
        }
        return true;
    }

    @Override
    public CellGrid grid() {
        return grid;
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public long key(int frame) {
        return keys[frame];
    }

    @Override
    public void paint(int frame, int[] canvas, int bit) {
        sources[frame].paint(sourceFrames[frame], canvas, bit);
    }
}
