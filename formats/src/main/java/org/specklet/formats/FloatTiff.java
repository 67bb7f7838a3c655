package org.specklet.formats;

import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.specklet.core.HeapBudget;

/**
 * The TIFF library clips floats at 1, though ImageJ and cameras save counts in them. So it is shown a copy of the file
 * that calls them integers, and gives their bits untouched.
 */
final class FloatTiff {
    private static final int BIG_TIFF = 43;
    /** The baseline tags that say how pixels are stored: sizes, compression, strips, the predictor and tiles. */
    private static final Set<Integer> STORAGE_TAGS =
            Set.of(256, 257, 258, 259, 262, 266, 273, 277, 278, 279, 284, 317, 322, 323, 324, 325, 338);

    private final ImageOutputStream copy = new MemoryCacheImageOutputStream(OutputStream.nullOutputStream());
    private final TIFFWriter writer;

    FloatTiff(Path file) throws IOException {
        HeapBudget.require(2 * Files.size(file), "Reading " + file);
        copy.write(Files.readAllBytes(file));
        copy.seek(0);
        copy.setByteOrder(
                copy.readShort() == TIFF.BYTE_ORDER_MARK_BIG_ENDIAN ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        writer = new TIFFWriter(copy.readShort() == BIG_TIFF ? Long.BYTES : Integer.BYTES);
    }

    /** The file with this page as its only one. */
    ImageInputStream asIntegers(PictureTags page) throws IOException {
        List<Entry> tags = new ArrayList<>();
        page.directory().forEach(tags::add);
        tags.removeIf(tag -> !STORAGE_TAGS.contains((Integer) tag.getIdentifier()));
        copy.seek(copy.length());
        long directory = writer.writeIFD(tags, copy);
        writer.writeOffset(copy, 0);
        copy.seek(writer.offsetSize());
        writer.writeOffset(copy, directory);
        copy.seek(0);
        return copy;
    }
}
