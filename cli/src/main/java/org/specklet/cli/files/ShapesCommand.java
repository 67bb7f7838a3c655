package org.specklet.cli.files;

import static java.util.Objects.requireNonNull;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import javax.imageio.ImageIO;
import org.specklet.cli.common.Limits;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.core.pattern.LabelledPicture;
import org.specklet.core.pattern.Picture;
import org.specklet.simulator.shapes.Shapes;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "shapes",
        description = "Draws grey pictures of six kinds of small part, to try a simulated object bench with.",
        footer = {"%nExample:", "  specklet shapes --count 600 --out parts"})
public final class ShapesCommand implements Runnable {
    private static final int MAX_COUNT = 1_000_000;
    private static final int WHITE = 255;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "A new folder. It gets a folder for each kind.")
    private Path out;

    @Option(names = "--count", paramLabel = "N", description = "How many in all. By default ${DEFAULT-VALUE}.")
    private int count = 600;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Another seed draws other parts. By default ${DEFAULT-VALUE}.")
    private long seed = 1;

    @Override
    public void run() {
        Limits.require("--count", count, 1, MAX_COUNT);
        String[] present = out.toFile().list();
        if (Files.exists(out) && (present == null || present.length > 0)) {
            throw new InputException(out + ": exists already. Name a new folder.");
        }
        try {
            for (int index = 0; index < count; index++) {
                LabelledPicture part = Shapes.draw(index, seed);
                Path folder = Files.createDirectories(out.resolve(requireNonNull(part.label())));
                try (OutputStream file =
                        Files.newOutputStream(folder.resolve(String.format(Locale.ROOT, "%06d.png", index)))) {
                    ImageIO.write(image(part.picture()), "png", file);
                }
            }
        } catch (IOException e) {
            throw new JobException(out + ": cannot be written (" + e.getMessage() + ").", e);
        }
        Logger.info("Drew {} parts in {}", count, out);
    }

    private static BufferedImage image(Picture picture) {
        BufferedImage image = new BufferedImage(picture.width(), picture.height(), BufferedImage.TYPE_BYTE_GRAY);
        int[] greys = new int[picture.pixels().length];
        Arrays.setAll(greys, pixel -> Math.round(WHITE * picture.pixels()[pixel]));
        image.getRaster().setPixels(0, 0, picture.width(), picture.height(), greys);
        return image;
    }
}
