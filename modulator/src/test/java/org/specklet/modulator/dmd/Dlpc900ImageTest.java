package org.specklet.modulator.dmd;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.specklet.core.pattern.Levels;
import org.specklet.modulator.CellGrid;

class Dlpc900ImageTest {
    /** Worked out from the guide's tables, apart from both the driver and the chip model. */
    @Test
    void codesAPhaseCellAsTheGuideSays() {
        CellGrid grid = new CellGrid(200, 6, 2, 1, 1, 1, 4);
        byte[][] fields = new byte[24][1];
        fields[0][0] = 1;
        fields[9][0] = -1;
        fields[23][0] = -1;
        Dlpc900Image image = new Dlpc900Image(grid);
        image.paint(new PatternFrames(grid, Levels.TERNARY).of(fields, 24), 0);
        ByteBuffer coded = image.encode(0, 200);
        byte[] bytes = new byte[coded.remaining()];
        coded.get(bytes);

        String expected = String.join(
                "",
                "53706c64 c800 0600 3c000000 ffffffffffffffff 00000000 01 02 01" + "00".repeat(21),
                "c801 000000 0000",
                "02 000000 04 000001 c201 000000 0000",
                "0001 c801 0000",
                "02 000000 04 800200 c201 000000 0000",
                "0001 c801 0000",
                "c801 000000 0000",
                "000100 00");
        assertThat(HexFormat.of().formatHex(bytes)).isEqualTo(expected.replace(" ", ""));
    }
}
