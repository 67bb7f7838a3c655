package org.specklet.modulator.dmd;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.Progress;
import org.specklet.core.store.AtomicFile;
import org.specklet.modulator.CellGrid;

/**
 * A folder of frames for a DMD that other software loads: one-bit PNG files, and {@code frames.txt}, which lists their
 * keys in order. The first few frames are dark, and mark the start of the sequence.
 */
public record ExportedFrames(Path folder, List<Long> keys) {
    public static final int MARKER_FRAMES = 3;

    private static final String INDEX = "frames.txt";
    private static final String HEADER = "specklet frames 1";
    private static final int MAX_FRAMES = 99_999;
    private static final long MAX_INDEX_BYTES = 4 << 20;
    private static final String CURE = "Export the frames with `specklet frames`, and upload them to the DMD.";

    /** Writes the marker and then each distinct frame, in place of whatever was exported there before. */
    public static ExportedFrames write(Path folder, MirrorFrames frames, Progress progress) {
        Map<Long, Integer> distinct = new LinkedHashMap<>();
        IntStream.range(0, frames.count()).forEach(frame -> distinct.putIfAbsent(frames.key(frame), frame));
        int count = MARKER_FRAMES + distinct.size();
        if (count > MAX_FRAMES) {
            throw new JobException(
                    "The model needs " + count + " frames, and at most " + MAX_FRAMES + " are exported.");
        }
        clear(folder);
        List<Long> keys = new ArrayList<>(Collections.nCopies(MARKER_FRAMES, 0L));
        keys.addAll(distinct.keySet());
        int[] canvas = frames.grid().newCanvas();
        StringBuilder index = new StringBuilder(HEADER + "\n");
        for (int position = 0; position < count; position++) {
            Arrays.fill(canvas, 0);
            if (position >= MARKER_FRAMES) {
                frames.paint(Objects.requireNonNull(distinct.get(keys.get(position))), canvas, 1);
            }
            String name = String.format(Locale.ROOT, "frame-%05d.png", position);
            AtomicFile.write(folder.resolve(name), out -> ImageIO.write(picture(frames.grid(), canvas), "png", out));
            index.append(String.format(Locale.ROOT, "%s %016x\n", name, keys.get(position)));
            progress.report("Writing frames", position + 1, count);
        }
        AtomicFile.write(folder.resolve(INDEX), index.toString());
        return new ExportedFrames(folder, keys);
    }

    /** The index goes first, so that an interrupted export is never taken for a whole one. */
    private static void clear(Path folder) {
        try {
            Files.createDirectories(folder);
            try (DirectoryStream<Path> old = Files.newDirectoryStream(folder, "frame-[0-9][0-9][0-9][0-9][0-9].png")) {
                Files.deleteIfExists(folder.resolve(INDEX));
                for (Path file : old) {
                    Files.delete(file);
                }
            }
        } catch (IOException e) {
            throw new InputException(
                    folder + ": frames cannot be written there. Name a folder that this user may write in.", e);
        }
    }

    private static BufferedImage picture(CellGrid grid, int[] canvas) {
        BufferedImage picture =
                new BufferedImage(grid.arrayWidth(), grid.arrayHeight(), BufferedImage.TYPE_BYTE_BINARY);
        picture.getRaster().setPixels(grid.left(), grid.top(), grid.width(), grid.height(), canvas);
        return picture;
    }

    public static ExportedFrames read(Path folder) {
        Path file = folder.resolve(INDEX);
        try {
            List<String> lines = Files.size(file) > MAX_INDEX_BYTES ? List.of() : Files.readAllLines(file);
            if (lines.size() <= 1 + MARKER_FRAMES
                    || !lines.get(0).equals(HEADER)
                    || !lines.stream().skip(1).allMatch(line -> line.matches("frame-\\d{5}\\.png [0-9a-f]{16}"))) {
                throw new InputException(file + ": is not a list of frames that this release wrote. " + CURE);
            }
            return new ExportedFrames(
                    folder,
                    lines.stream()
                            .skip(1)
                            .map(line -> Long.parseUnsignedLong(line.substring(line.indexOf(' ') + 1), 16))
                            .toList());
        } catch (IOException e) {
            throw new InputException(file + ": is missing or unreadable. " + CURE, e);
        }
    }
}
