package org.specklet.formats;

import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.Raster;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.pattern.Picture;

/** The pages of an open PNG, JPEG, TIFF, PGM, BMP or GIF file. The only class that loads AWT. */
final class PictureFile implements AutoCloseable {
    private static final long MAX_PIXELS = 100_000_000;
    private static final int MAX_DECODED_SIDE = 768;

    private final Path file;
    private final InputStream bytes;
    private final WatchedStream in;
    private final List<ImageReader> readers = new ArrayList<>();
    private final List<PictureTags> pages;
    private @Nullable FloatTiff floats;

    /** Notes any attempt to read past the end. */
    private static final class WatchedStream extends MemoryCacheImageInputStream {
        boolean overran;

        WatchedStream(InputStream bytes) {
            super(bytes);
        }

        @Override
        public int read() throws IOException {
            int value = super.read();
            overran |= value < 0;
            return value;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = super.read(buffer, offset, length);
            overran |= count < length;
            return count;
        }
    }

    PictureFile(Path file) {
        this.file = file;
        try {
            bytes = Files.newInputStream(file);
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
        in = new WatchedStream(bytes);
        try {
            ImageIO.getImageReaders(in).forEachRemaining(readers::add);
            pages = readers.isEmpty() ? List.of() : readTags(readers.get(0));
        } catch (IOException | RuntimeException e) {
            close();
            throw damaged(e);
        }
    }

    private List<PictureTags> readTags(ImageReader reader) throws IOException {
        reader.setInput(in);
        List<PictureTags> tags = switch (reader.getFormatName().toLowerCase(Locale.ROOT)) {
            case "tif", "tiff", "bigtiff" -> tiffPages();
            case "jpeg", "jpg" -> List.of(PictureTags.ofJpeg(in));
            case "png" -> List.of(PictureTags.ofPng(reader));
            default -> List.of(PictureTags.NONE);
        };
        if (in.getFlushedPosition() == 0) {
            in.seek(0);
        }
        if (reader.getFormatName().equalsIgnoreCase("gif") && reader.getNumImages(true) > 1) {
            throw new InputException(file + ": is an animation. Save its frames as the pages of a TIFF.");
        }
        return tags;
    }

    /** The library stops quietly at a page that lies past the end of the file, and the rest would be lost. */
    private List<PictureTags> tiffPages() throws IOException {
        in.overran = false;
        List<PictureTags> tags = PictureTags.ofTiff(in);
        if (in.overran) {
            throw new EOFException();
        }
        return tags;
    }

    /** The numbers of the pages, without thumbnails. Empty if this is no picture that can be read. */
    int[] pages() {
        return IntStream.range(0, pages.size())
                .filter(page -> page == 0 || pages.get(page).isPage())
                .toArray();
    }

    /** Whether {@link #read} gives the values as they are stored, and not from 0 to 1. */
    boolean lacksWhite(int page) {
        return pages.get(page).lacksWhite();
    }

    Picture read(int page) {
        PictureTags tags = pages.get(page);
        boolean floating = tags.sampleFormat() == PictureTags.FLOAT;
        if ((floating && !tags.lacksWhite()) || (tags.lacksWhite() && tags.zeroIsWhite())) {
            throw new InputException(file + ": is a rare kind of TIFF. Save it with 8 or 16 bits, and 0 for black.");
        }
        try {
            if (floating && tags.bits() == Float.SIZE) {
                floats = floats != null ? floats : new FloatTiff(file);
                return tags.upright(unscaled(decode(readers.get(0), floats.asIntegers(tags), 0), tags));
            }
            // Java's own reader comes last. It knows fewer compressions, but does not clip doubles.
            ImageReader reader = readers.get(floating ? readers.size() - 1 : 0);
            BufferedImage image = decode(reader, in, page);
            return tags.upright(tags.lacksWhite() ? unscaled(image, tags) : grey(image));
        } catch (IOException | RuntimeException e) {
            throw damaged(e);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Setting the input again would read every page's tags again.
    private BufferedImage decode(ImageReader reader, ImageInputStream from, int page) throws IOException {
        if (from != in || reader.getInput() != from) {
            from.seek(0);
            reader.setInput(from);
        }
        List<String> warnings = new ArrayList<>();
        reader.removeAllIIOReadWarningListeners();
        reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
        int width = reader.getWidth(page);
        int height = reader.getHeight(page);
        if ((long) width * height > MAX_PIXELS) {
            throw new InputException(file + ": passes the limit of " + MAX_PIXELS + " pixels. Scale it down.");
        }
        ImageReadParam sparse = reader.getDefaultReadParam();
        int step = 1 + (Math.max(width, height) - 1) / MAX_DECODED_SIDE;
        sparse.setSourceSubsampling(Math.min(step, width), Math.min(step, height), 0, 0);
        BufferedImage image = reader.read(page, sparse);
        // The JPEG reader fills in the rest of a torn file with grey, and only warns.
        if (warnings.stream().anyMatch(warning -> warning.matches("(?is).*(truncated|premature end).*"))) {
            throw new EOFException();
        }
        return image;
    }

    /** Uses the stored values, since getRGB would put a gamma curve on grey files alone. Clear pixels are white. */
    private static Picture grey(BufferedImage image) {
        ColorModel colours = image.getColorModel();
        Raster raster = image.getRaster();
        float[] pixels = new float[image.getWidth() * image.getHeight()];
        float[] parts = new float[colours.getNumComponents()];
        Object stored = null;
        for (int i = 0; i < pixels.length; i++) {
            stored = raster.getDataElements(i % image.getWidth(), i / image.getWidth(), stored);
            colours.getNormalizedComponents(stored, parts, 0);
            double luma = switch (colours.getNumColorComponents()) {
                case 3 -> Shades.luma(parts[0], parts[1], parts[2]);
                case 4 -> (1 - Shades.luma(parts[0], parts[1], parts[2])) * (1 - parts[3]);
                default -> parts[0];
            };
            double alpha = colours.hasAlpha() ? parts[parts.length - 1] : 1;
            pixels[i] = Shades.brightness(alpha * luma + (1 - alpha), 1);
        }
        return new Picture(image.getWidth(), image.getHeight(), pixels);
    }

    private static Picture unscaled(BufferedImage image, PictureTags tags) {
        Raster raster = image.getRaster();
        DoubleUnaryOperator value = meaning(tags);
        float[] pixels = new float[image.getWidth() * image.getHeight()];
        double[] parts = new double[raster.getNumBands()];
        for (int i = 0; i < pixels.length; i++) {
            raster.getPixel(i % image.getWidth(), i / image.getWidth(), parts);
            Arrays.setAll(parts, band -> value.applyAsDouble(parts[band]));
            pixels[i] = (float) (parts.length < 3 ? parts[0] : Shades.luma(parts[0], parts[1], parts[2]));
        }
        return new Picture(image.getWidth(), image.getHeight(), pixels);
    }

    /** What a sample stands for, given that Java holds any 32 bits as a signed integer. */
    private static DoubleUnaryOperator meaning(PictureTags tags) {
        if (tags.bits() > Integer.SIZE || tags.sampleFormat() == PictureTags.SIGNED) {
            return sample -> sample;
        }
        return tags.sampleFormat() == PictureTags.FLOAT
                ? sample -> Float.intBitsToFloat((int) sample)
                : sample -> (double) Integer.toUnsignedLong((int) sample);
    }

    private RuntimeException damaged(Exception cause) {
        if (cause instanceof InputException || cause instanceof JobException) {
            return (RuntimeException) cause;
        }
        String detail = cause.getMessage() == null ? "" : " (" + Row.quote(cause.getMessage()) + ")";
        return new InputException(
                file + ": the picture is damaged, cut short or packed in a rare way" + detail
                        + ". Save it again, or move it away.",
                cause);
    }

    @Override
    public void close() {
        readers.forEach(ImageReader::dispose);
        try (bytes) {
            in.close();
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }
}
