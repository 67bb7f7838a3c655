package org.specklet.core.model;

import java.util.Arrays;
import org.specklet.core.store.Document;

/**
 * The responses of memories, of which only those that could win are summed in full. A few readings give a preview of
 * each response. The memory with the best preview is summed first, and its response sets the bar for the others. One
 * whose preview misses the bar keeps that preview as its value.
 *
 * @param sums one plain sum a memory
 * @param gains the factor that makes each sum a response
 * @param previews the {@link #PREVIEW_READINGS} readings of each memory in turn
 * @param previewGains the factor that makes the plain sum of those readings a preview
 * @param bar a share, from 0 to 1, of the first response
 */
public record ShortlistLayer(SparseLayer sums, float[] gains, int[] previews, float[] previewGains, float bar)
        implements Layer {
    public static final int PREVIEW_READINGS = 4;
    static final String TYPE = "shortlist";

    public ShortlistLayer {
        if (sums.output() != SparseLayer.Output.SUM
                || gains.length != sums.units()
                || previewGains.length != gains.length
                || previews.length != PREVIEW_READINGS * gains.length
                || Arrays.stream(previews).anyMatch(source -> source < 0 || source >= sums.inputs())
                || !(bar >= 0 && bar <= 1)) {
            throw new IllegalArgumentException("the arrays of a shortlist layer do not match");
        }
    }

    @Override
    public int inputs() {
        return sums.inputs();
    }

    @Override
    public int units() {
        return gains.length;
    }

    @Override
    public boolean apply(float[] in, float[] out) {
        float least = bar * response(in, preview(in, out));
        for (int unit = 0; unit < gains.length; unit++) {
            if (out[unit] >= least) {
                out[unit] = response(in, unit);
            }
        }
        return true;
    }

    /** Fills every preview, and gives the unit with the best. */
    private int preview(float[] in, float[] out) {
        int best = 0;
        float most = Float.NEGATIVE_INFINITY;
        for (int unit = 0; unit < previewGains.length; unit++) {
            int k = PREVIEW_READINGS * unit;
            float preview = previewGains[unit]
                    * ((in[previews[k]] + in[previews[k + 1]]) + (in[previews[k + 2]] + in[previews[k + 3]]));
            out[unit] = preview;
            if (preview > most) {
                most = preview;
                best = unit;
            }
        }
        return best;
    }

    private float response(float[] in, int unit) {
        return gains[unit] * sums.sum(in, unit);
    }

    @Override
    public Document toDocument() {
        return new Document()
                .put("type", TYPE)
                .put("sums", sums.toDocument())
                .put("gains", gains)
                .put("previews", previews)
                .put("preview_gains", previewGains)
                .put("bar", bar);
    }

    static ShortlistLayer from(Document document) {
        return new ShortlistLayer(
                SparseLayer.from(document.child("sums")),
                document.floats("gains"),
                document.ints("previews"),
                document.floats("preview_gains"),
                document.decimal("bar"));
    }
}
