package org.specklet.formats;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEG;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegment;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegmentUtil;
import com.twelvemonkeys.imageio.metadata.tiff.IFD;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javax.imageio.ImageReader;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageInputStream;
import org.specklet.core.pattern.Picture;
import org.w3c.dom.NodeList;

/** The TIFF tags of one page. JPEG and PNG keep the same tags as Exif. */
record PictureTags(Directory directory) {
    static final PictureTags NONE = new PictureTags(new IFD(List.of()));
    static final int SIGNED = 2;
    static final int FLOAT = 3;

    private static final int THUMBNAIL_OR_MASK = 0b101;

    static List<PictureTags> ofTiff(ImageInputStream in) throws IOException {
        CompoundDirectory pages = (CompoundDirectory) new TIFFReader().read(in);
        return IntStream.range(0, pages.directoryCount())
                .mapToObj(page -> new PictureTags(pages.getDirectory(page)))
                .toList();
    }

    static PictureTags ofJpeg(ImageInputStream in) throws IOException {
        for (JPEGSegment segment : JPEGSegmentUtil.readSegments(in, JPEG.APP1, "Exif")) {
            byte[] padded = segment.data().readAllBytes();
            return ofExif(Arrays.copyOfRange(padded, 1, padded.length));
        }
        return NONE;
    }

    static PictureTags ofPng(ImageReader reader) throws IOException {
        IIOMetadataNode tree = (IIOMetadataNode) reader.getImageMetadata(0).getAsTree("javax_imageio_png_1.0");
        NodeList chunks = tree.getElementsByTagName("UnknownChunk");
        for (int i = 0; i < chunks.getLength(); i++) {
            IIOMetadataNode chunk = (IIOMetadataNode) chunks.item(i);
            if (chunk.getAttribute("type").equals("eXIf")) {
                return ofExif((byte[]) chunk.getUserObject());
            }
        }
        return NONE;
    }

    private static PictureTags ofExif(byte[] exif) throws IOException {
        return ofTiff(new ByteArrayImageInputStream(exif)).stream().findFirst().orElse(NONE);
    }

    boolean isPage() {
        return (number(TIFF.TAG_SUBFILE_TYPE, 0) & THUMBNAIL_OR_MASK) == 0;
    }

    int sampleFormat() {
        return number(TIFF.TAG_SAMPLE_FORMAT, 1);
    }

    int bits() {
        return number(TIFF.TAG_BITS_PER_SAMPLE, 1);
    }

    /** Nobody fills 32 bits, so such a file does not say which value is white. */
    boolean lacksWhite() {
        return bits() >= Integer.SIZE;
    }

    boolean zeroIsWhite() {
        return number(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, 1) == 0;
    }

    /** Turns and mirrors stored pixels as the orientation tag says, from 1 for upright to 8. */
    Picture upright(Picture stored) {
        int orientation = number(TIFF.TAG_ORIENTATION, 1);
        boolean sideways = orientation >= 5 && orientation <= 8;
        boolean columnsReversed = Set.of(2, 3, 7, 8).contains(orientation);
        boolean rowsReversed = Set.of(3, 4, 6, 7).contains(orientation);
        int width = stored.width();
        int height = stored.height();
        float[] pixels = new float[width * height];
        for (int i = 0; i < pixels.length; i++) {
            int column = columnsReversed ? width - 1 - i % width : i % width;
            int row = rowsReversed ? height - 1 - i / width : i / width;
            pixels[sideways ? column * height + row : row * width + column] = stored.pixels()[i];
        }
        return sideways ? new Picture(height, width, pixels) : new Picture(width, height, pixels);
    }

    /** Of a tag with a value for each colour, the first. */
    private int number(int tag, int otherwise) {
        Entry entry = directory.getEntryById(tag);
        if (entry == null) {
            return otherwise;
        }
        Object value = entry.getValue();
        Object first = value.getClass().isArray() ? java.lang.reflect.Array.get(value, 0) : value;
        return first instanceof Number number ? number.intValue() : otherwise;
    }
}
