package org.specklet.modulator.dmd;

import java.util.List;
import org.specklet.core.bench.Stage;
import org.specklet.modulator.CellGrid;

/** Routed stages as mirrors: of each mode's 4×4, as many are on as its weight says. */
public final class SelectorFrames implements MirrorFrames {
    public static final int SIDE = 4;

    private final CellGrid grid;
    private List<Stage> stages = List.of();
    private int first;
    private int count;

    public SelectorFrames(CellGrid grid) {
        this.grid = grid;
    }

    /** Becomes a view of {@code count} stages. */
    public SelectorFrames of(List<Stage> stages, int first, int count) {
        this.stages = stages;
        this.first = first;
        this.count = count;
        return this;
    }

    @Override
    public CellGrid grid() {
        return grid;
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public long key(int frame) {
        Stage stage = stages.get(first + frame);
        long key = grid.key();
        for (int i = 0; i < stage.modes().length; i++) {
            key = CellGrid.mix(CellGrid.mix(key, stage.modes()[i]), stage.mirrors()[i]);
        }
        return key;
    }

    @Override
    public void paint(int frame, int[] canvas, int bit) {
        Stage stage = stages.get(first + frame);
        for (int i = 0; i < stage.modes().length; i++) {
            for (int mirror = 0; mirror < stage.mirrors()[i]; mirror++) {
                canvas[grid.canvasIndex(stage.modes()[i], mirror / SIDE) + mirror % SIDE] |= bit;
            }
        }
    }
}
