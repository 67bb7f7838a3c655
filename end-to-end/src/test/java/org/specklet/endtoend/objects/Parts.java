package org.specklet.endtoend.objects;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.specklet.core.pattern.LabelledPicture;
import org.specklet.core.pattern.Picture;
import org.specklet.endtoend.Cli;
import org.specklet.simulator.shapes.Shapes;

/** Pictures for the tests, as a table with a label and 32×32 greys in each row. */
final class Parts {
    /** A fast bench of 6×6 on/off cells. */
    static final List<String> SMALL_BENCH =
            Cli.set("modulator.inputs=36", "modulator.levels=on-off", "simulator.jitter_cells=0.3");

    private Parts() {}

    /** Parts of these kinds in turn. The kind "lid" is opaque. */
    static List<LabelledPicture> draw(int count, long seed, String... kinds) {
        return IntStream.range(0, count)
                .mapToObj(index -> draw(kinds[index % kinds.length], index, seed))
                .toList();
    }

    private static LabelledPicture draw(String kind, int index, long seed) {
        return IntStream.range(0, Shapes.KINDS)
                .mapToObj(turn -> Shapes.draw((long) index * Shapes.KINDS + turn, seed))
                .filter(part -> kind.equals(part.label()))
                .findFirst()
                .orElseGet(() -> new LabelledPicture(new Picture(32, 32, new float[32 * 32]), kind, null, kind));
    }

    static Path write(Cli cli, String name, List<LabelledPicture> parts) {
        StringBuilder table = new StringBuilder("label");
        IntStream.range(0, 32 * 32).forEach(pixel -> table.append(",pixel").append(pixel));
        for (LabelledPicture part : parts) {
            table.append('\n').append(part.label());
            for (float pixel : part.picture().pixels()) {
                table.append(',').append(Math.round(255 * pixel));
            }
        }
        return cli.write(name, table.append('\n').toString());
    }

    static double accuracy(List<Map<String, Object>> results, List<LabelledPicture> parts) {
        assertThat(results).hasSameSizeAs(parts);
        return IntStream.range(0, parts.size())
                .map(row -> parts.get(row).label().equals(results.get(row).get("label")) ? 1 : 0)
                .average()
                .orElseThrow();
    }
}
