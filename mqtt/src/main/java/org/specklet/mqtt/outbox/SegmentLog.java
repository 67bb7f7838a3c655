package org.specklet.mqtt.outbox;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.JobException;
import org.specklet.core.store.AtomicFile;
import org.tinylog.Logger;

/**
 * An append-only log in files that are deleted whole, oldest first, so no byte is written twice. A position counts
 * bytes from the log's birth, and a file is named after the position of its first byte. One thread at a time writes;
 * any may read.
 */
final class SegmentLog implements AutoCloseable {
    private static final byte[] FORMAT = "specklet outbox 1".getBytes(StandardCharsets.UTF_8);

    private final Path folder;
    private final long segmentBytes;
    /** From each segment's position to the highest seq before it. */
    private final ConcurrentNavigableMap<Long, Long> segments = new ConcurrentSkipListMap<>();

    private @Nullable RandomAccessFile tail;
    private volatile long end;
    private volatile long lastSeq;

    /** An empty log starts where the last one was delivered to. */
    SegmentLog(Path folder, long segmentBytes, Cursor.Mark delivered) throws IOException {
        this.folder = folder;
        this.segmentBytes = segmentBytes;
        end = delivered.position();
        lastSeq = delivered.seq();
        try (Stream<Path> files = Files.list(folder)) {
            for (String name :
                    files.map(file -> file.getFileName().toString()).sorted().toList()) {
                if (name.matches("0\\d{18}\\.log")) {
                    readHeader(Long.parseLong(name.substring(0, name.indexOf('.'))), delivered.seq());
                }
            }
        }
        if (!segments.isEmpty()) {
            recoverTail(segments.lastKey());
        }
    }

    private void readHeader(long base, long deliveredSeq) throws IOException {
        Entry first;
        try (SegmentReader reader = open(base)) {
            first = reader.find(base, base + Files.size(path(base)));
        }
        if (first == null) {
            Files.delete(path(base));
            return;
        }
        if (first.kind() == Entry.Kind.HEADER && !Arrays.equals(first.payload(), FORMAT)) {
            throw new JobException(path(base) + ": was written by a later specklet. Upgrade to use it.");
        }
        if (first.kind() == Entry.Kind.HEADER) {
            segments.put(base, first.seq());
            return;
        }
        // The header is damaged, so the numbers from the last that is accounted for may have been here.
        Entry before = segments.isEmpty() ? null : lastSoundEntry(segments.lastKey());
        segments.put(base, Math.min(first.seq() - 1, before == null ? deliveredSeq : before.seq()));
    }

    private @Nullable Entry lastSoundEntry(long base) throws IOException {
        long limit = base + Files.size(path(base));
        Entry last = null;
        try (SegmentReader reader = open(base)) {
            for (Entry entry; (entry = reader.find(last == null ? base : last.end(), limit)) != null; ) {
                last = entry;
            }
        }
        return last;
    }

    private void recoverTail(long base) throws IOException {
        long limit = base + Files.size(path(base));
        Entry last = Objects.requireNonNull(lastSoundEntry(base));
        end = last.end();
        lastSeq = last.seq();
        if (end < limit) {
            Logger.warn("{}: cut off {} bytes of a torn write after seq {}", path(base), limit - end, lastSeq);
        }
        tail = new RandomAccessFile(path(base).toFile(), "rw");
        tail.setLength(end - base);
        tail.getFD().sync();
    }

    /** Makes encoded entries durable: all, or none if it throws. {@code seq} is the last one's. */
    void append(byte[] frames, long seq) throws IOException {
        if (tail != null && end - segments.lastKey() >= segmentBytes) {
            close();
        }
        RandomAccessFile file = tail == null ? startSegment() : tail;
        write(file, end - segments.lastKey(), frames);
        lastSeq = seq;
        end = segments.lastKey() + file.getFilePointer();
    }

    private RandomAccessFile startSegment() throws IOException {
        long base = end;
        byte[] header = Entry.encode(Entry.Kind.HEADER, lastSeq, FORMAT);
        RandomAccessFile file = new RandomAccessFile(path(base).toFile(), "rw");
        try {
            write(file, 0, header);
            AtomicFile.sync(folder);
        } catch (IOException e) {
            file.close();
            throw e;
        }
        segments.put(base, lastSeq);
        end = base + header.length;
        tail = file;
        return file;
    }

    private static void write(RandomAccessFile file, long offset, byte[] bytes) throws IOException {
        try {
            file.seek(offset);
            file.write(bytes);
            file.getFD().sync();
        } catch (IOException e) {
            file.setLength(offset);
            throw e;
        }
    }

    void deleteOldest() throws IOException {
        long base = segments.firstKey();
        segments.remove(base);
        if (segments.isEmpty()) {
            close();
        }
        Files.deleteIfExists(path(base));
    }

    boolean isEmpty() {
        return segments.isEmpty();
    }

    long start() {
        Map.Entry<Long, Long> oldest = segments.firstEntry();
        return oldest == null ? end : oldest.getKey();
    }

    long end() {
        return end;
    }

    long lastSeq() {
        return lastSeq;
    }

    /** The start of the segment that holds a position, or of the oldest if that one is gone. */
    long segmentStart(long position) {
        return Objects.requireNonNullElse(segments.floorKey(position), start());
    }

    long segmentEnd(long position) {
        long endSoFar = end;
        return Objects.requireNonNullElse(segments.higherKey(position), endSoFar);
    }

    /** The highest seq before the segment that starts here, or before the log's end. */
    long seqBefore(long base) {
        return segments.getOrDefault(base, lastSeq);
    }

    /** The start of the segment that would hold this seq. */
    long positionOf(long seq) {
        return segments.descendingMap().entrySet().stream()
                .filter(segment -> segment.getValue() < seq)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElseGet(this::start);
    }

    SegmentReader open(long base) throws IOException {
        return new SegmentReader(path(base), base);
    }

    private Path path(long base) {
        return folder.resolve(String.format(Locale.ROOT, "%019d.log", base));
    }

    @Override
    public void close() throws IOException {
        try (RandomAccessFile unused = tail) {
            tail = null;
        }
    }
}
