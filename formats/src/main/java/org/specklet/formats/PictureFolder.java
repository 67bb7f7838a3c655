package org.specklet.formats;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;

/**
 * Pictures as {@code <label>/<file>} or {@code <label>/<group>/<file>}. A folder with no folders in it, or a single
 * file, has no labels.
 */
final class PictureFolder implements Pictures {
    private static final int MAX_PICTURES = 1_000_000;
    private static final java.util.regex.Pattern CLUTTER =
            java.util.regex.Pattern.compile("(?is)\\..*|__MACOSX|readme|licen[cs]e|.*\\.(txt|md|csv|json|xml|ini|db)");
    private static final Set<String> SPLITS =
            Set.of("train", "training", "test", "testing", "val", "valid", "validation");

    private record Entry(
            Path file, @Nullable String label, @Nullable String group) {}

    private final Path root;
    private final List<Entry> entries = new ArrayList<>();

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
            } else if (classes.isEmpty()) {
                add(new Entry(child, null, null));
            } else {
                throw new InputException(child + ": lies outside every class's folder. Move it into one, or away.");
            }
        }
        if (entries.isEmpty()) {
            throw new InputException(root + ": holds no pictures. Give it a folder of pictures for each class.");
        }
        if (name(entries.get(0).file()).contains("-ubyte")) {
            throw new InputException(root + ": holds IDX files. Name the one with the images.");
        }
    }

    static boolean recognises(Path path) {
        return Files.isDirectory(path) || path.toString().matches("(?is).*\\.(png|jpe?g|tiff?|bmp|gif)");
    }

    @Override
    public int count() {
        return entries.size();
    }

    @Override
    public Picture picture(int index) {
        return PictureFile.read(entries.get(index).file());
    }

    @Override
    public @Nullable String label(int index) {
        return entries.get(index).label();
    }

    @Override
    public @Nullable String group(int index) {
        return entries.get(index).group();
    }

    @Override
    public void close() {}

    private void addClass(Path folder) {
        String label = name(folder);
        int before = entries.size();
        for (Path child : children(folder)) {
            String group = Files.isDirectory(child) ? name(child) : null;
            for (Path file : group == null ? List.of(child) : children(child)) {
                if (Files.isDirectory(file)) {
                    throw new InputException(
                            file + ": lies too deep. Keep pictures as <label>/<file> or <label>/<group>/<file>.");
                }
                add(new Entry(file, label, group));
            }
        }
        if (entries.size() == before) {
            throw new InputException(folder + ": this class has no pictures. Add some, or remove the folder.");
        }
    }

    private void add(Entry entry) {
        if (entries.size() == MAX_PICTURES) {
            throw new InputException(root + ": passes the limit of " + MAX_PICTURES + " pictures. Use a part of them.");
        }
        entries.add(entry);
    }

    /** Sorted so that 2.png comes before 10.png. */
    private static List<Path> children(Path folder) {
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(child -> !CLUTTER.matcher(name(child)).matches())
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
        return whole.substring(whole.lastIndexOf('/', end - 1) + 1, end);
    }
}
