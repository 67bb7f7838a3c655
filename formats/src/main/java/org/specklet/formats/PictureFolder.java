package org.specklet.formats;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.pattern.Picture;

/**
 * Pictures as {@code <label>/<file>} or {@code <label>/<group>/<file>}. A folder with no folders in it, or a single
 * file, has no labels.
 */
final class PictureFolder implements Pictures {
    private static final int MAX_PICTURES = 1_000_000;
    /** What macOS, Windows, Linux and file servers leave in folders, and the notes that come with data sets. */
    private static final java.util.regex.Pattern LITTER = java.util.regex.Pattern.compile(
            "(?is)\\..*|~\\$.*|.*~|__MACOSX|__pycache__|Icon\\W|Thumbs\\.db|desktop\\.ini|\\$RECYCLE\\.BIN|RECYCLER|FOUND\\.\\d+|lost\\+found"
                    + "|System Volume Information|DfsrPrivate|Network Trash Folder|Temporary Items"
                    + "|TheVolumeSettingsFolder|[@#~](eaDir|tmp|recycle|(share|Recently-)?snap(shot)?|_.*)"
                    + "|.*Zone\\.Identifier|readme|licen[cs]e|.*\\.(txt|md|csv|json|xml|ini|db)");

    private static final String READ_ENDINGS = "png|jpe?g|jfif|tiff?|bmp|gif|p[bgpn]m";
    /** Passing over these would lose pictures. */
    private static final String UNREAD_ENDINGS =
            "hei[cf]|avif|webp|jxl|jp2|raw|dng|cr[23]|nef|arw|orf|rw2|raf|fits?|exr|pfm";

    private static final Set<String> SPLITS =
            Set.of("train", "training", "test", "testing", "val", "valid", "validation");

    private record Page(Path file, int page, Caption caption) {}

    private final Path root;
    private final List<Page> pages = new ArrayList<>();
    private final List<String> passedOver = new ArrayList<>();
    private final Shades unscaled = new Shades();
    private boolean anyUnscaled;
    private final double white;
    private @Nullable PictureFile open;
    private @Nullable Path openPath;

    PictureFolder(Path root) {
        this.root = root;
        List<Path> children = Files.isDirectory(root) ? children(root) : List.of(root);
        List<Path> classes = children.stream().filter(Files::isDirectory).toList();
        if (!classes.isEmpty()
                && classes.stream()
                        .allMatch(folder -> SPLITS.contains(name(folder).toLowerCase(Locale.ROOT)))) {
            throw new InputException(
                    root + ": its folders are a split, not classes. Name one, such as " + classes.get(0) + ".");
        }
        for (Path child : children) {
            if (Files.isDirectory(child)) {
                addClass(child);
            } else if (add(child, new Caption(null, null, name(child))) && !classes.isEmpty()) {
                throw new InputException(child + ": lies outside every class's folder. Move it into one, or away.");
            }
        }
        if (pages.isEmpty()) {
            throw new InputException(
                    passedOver.stream().anyMatch(name -> name.contains("-ubyte"))
                            ? root + ": holds IDX files. Name the one with the images."
                            : root + ": holds no pictures. Give it a folder of pictures for each class.");
        }
        if (!passedOver.isEmpty()) {
            Remarks.say(root, "left out files that are no pictures: " + Remarks.list(passedOver) + ".");
        }
        white = anyUnscaled ? unscaled.white(root) : 1;
        if (anyUnscaled) {
            Remarks.say(root, "took " + Numbers.show(white) + " for white in its pictures of 32 bits or more.");
        }
    }

    static boolean recognises(Path path) {
        return Files.isDirectory(path) || hasEnding(path, READ_ENDINGS + "|" + UNREAD_ENDINGS);
    }

    @Override
    public int count() {
        return pages.size();
    }

    @Override
    public Picture picture(int index) {
        Page page = pages.get(index);
        PictureFile file = open;
        if (file == null || !page.file().equals(openPath)) {
            close();
            file = new PictureFile(page.file());
            open = file;
            openPath = page.file();
        }
        Picture picture = file.read(page.page());
        float[] pixels = picture.pixels();
        for (int i = 0; i < pixels.length && file.lacksWhite(page.page()); i++) {
            pixels[i] = Shades.brightness(pixels[i], white);
        }
        return picture;
    }

    @Override
    public Caption caption(int index) {
        return pages.get(index).caption();
    }

    @Override
    public void close() {
        if (open != null) {
            open.close();
            open = null;
        }
    }

    private void addClass(Path folder) {
        String label = name(folder);
        int before = pages.size();
        for (Path child : children(folder)) {
            String group = Files.isDirectory(child) ? name(child) : null;
            for (Path file : group == null ? List.of(child) : children(child)) {
                if (Files.isDirectory(file)) {
                    throw new InputException(
                            file + ": lies too deep. Keep pictures as <label>/<file> or <label>/<group>/<file>.");
                }
                add(file, new Caption(label, group, label + "/" + (group == null ? "" : group + "/") + name(file)));
            }
        }
        if (pages.size() == before) {
            throw new InputException(folder + ": this class has no pictures. Add some, or remove the folder.");
        }
    }

    /** Adds every page of a file. False if it is no picture. */
    private boolean add(Path path, Caption caption) {
        try (PictureFile file = new PictureFile(path)) {
            int[] numbers = hasEnding(path, UNREAD_ENDINGS) ? new int[0] : file.pages();
            if (numbers.length == 0 && recognises(path)) {
                throw new InputException(
                        path + ": is not a PNG, JPEG, TIFF, PGM, BMP or GIF picture. Convert it, or move it away.");
            }
            if (numbers.length == 0) {
                passedOver.add(String.valueOf(caption.name()));
            }
            if (pages.size() + numbers.length > MAX_PICTURES) {
                throw new InputException(
                        root + ": passes the limit of " + MAX_PICTURES + " pictures. Use a part of them.");
            }
            for (int i = 0; i < numbers.length; i++) {
                String name = caption.name() + (numbers.length > 1 ? ", page " + (i + 1) : "");
                pages.add(new Page(path, numbers[i], new Caption(caption.label(), caption.group(), name)));
                if (file.lacksWhite(numbers[i])) {
                    anyUnscaled = true;
                    for (float value : file.read(numbers[i]).pixels()) {
                        unscaled.add(value);
                    }
                }
            }
            return numbers.length > 0;
        }
    }

    private static boolean hasEnding(Path path, String endings) {
        return path.toString().matches("(?is).*\\.(" + endings + ")");
    }

    /** Sorted so that 2.png comes before 10.png. */
    private static List<Path> children(Path folder) {
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(child -> !LITTER.matcher(name(child)).matches())
                    .map(child -> Map.entry(sortKey(child), child))
                    .sorted(Map.Entry.<String, Path>comparingByKey().thenComparing(Map.Entry.comparingByValue()))
                    .map(Map.Entry::getValue)
                    .toList();
        } catch (IOException e) {
            throw InputException.unreadable(folder, e);
        }
    }

    private static String sortKey(Path path) {
        return name(path).replaceAll("\\d+", "000000000000$0").replaceAll("0+(\\d{13})", "$1");
    }

    /** Through the URI, which reads a name as UTF-8 even under a service's C locale. */
    private static String name(Path path) {
        String whole = path.toUri().getPath();
        int end = whole.length() - (whole.endsWith("/") ? 1 : 0);
        return Normalizer.normalize(whole.substring(whole.lastIndexOf('/', end - 1) + 1, end), Normalizer.Form.NFC);
    }
}
