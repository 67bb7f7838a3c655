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
import java.util.Iterator;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.specklet.core.InputException;

/** Decodes PNG, JPEG, TIFF, BMP and GIF. The only class that loads AWT. */
final class PictureFile {
    private static final long MAX_PIXELS = 100_000_000;
    private static final int MAX_DECODED_SIDE = 768;

    private PictureFile() {}

    static Picture read(Path file) {
        try (InputStream bytes = Files.newInputStream(file);
                ImageInputStream in = new MemoryCacheImageInputStream(bytes)) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
            if (!readers.hasNext()) {
                throw new InputException(
                        file + ": is not a PNG, JPEG, TIFF, BMP or GIF picture. Convert it, or move it away.");
            }
            return decode(file, readers.next(), in);
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }

    private static Picture decode(Path file, ImageReader reader, ImageInputStream in) {
        List<String> warnings = new ArrayList<>();
        reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
        reader.setInput(in, true, true);
        try {
            int width = reader.getWidth(0);
            int height = reader.getHeight(0);
            if ((long) width * height > MAX_PIXELS) {
                throw new InputException(file + ": passes the limit of " + MAX_PIXELS + " pixels. Scale it down.");
            }
            ImageReadParam sparse = reader.getDefaultReadParam();
            sparse.setSourceSubsampling(1 + (width - 1) / MAX_DECODED_SIDE, 1 + (height - 1) / MAX_DECODED_SIDE, 0, 0);
            BufferedImage image = reader.read(0, sparse);
            // The JPEG reader fills in the rest of a torn file with grey, and only warns.
            if (warnings.stream().anyMatch(warning -> warning.startsWith("Truncated"))) {
                throw new EOFException();
            }
            return grey(image);
        } catch (InputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new InputException(
                    file + ": the picture is damaged or cut short. Save it again, or move it away.", e);
        } finally {
            reader.dispose();
        }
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
                case 3 -> luma(parts);
                case 4 -> (1 - luma(parts)) * (1 - parts[3]);
                default -> parts[0];
            };
            double alpha = colours.hasAlpha() ? parts[parts.length - 1] : 1;
            pixels[i] = (float) (alpha * luma + (1 - alpha));
        }
        return new Picture(image.getWidth(), image.getHeight(), pixels);
    }

    private static double luma(float[] rgb) {
        return 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2];
    }
}
