package org.specklet.app.page;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.specklet.core.Spread;
import org.specklet.core.bench.Stage;
import org.specklet.core.medium.Transmission;
import org.specklet.core.model.Model;
import org.specklet.core.model.ObjectKnowledge;
import org.specklet.core.pattern.ObjectPictures;

/** Finds the recorded specimen whose light is most like a cycle's. The page's threads share it. */
final class SpecimenFinder {
    /** Bounds the memory, and the work after each healing. */
    private static final int MAX_SPECIMENS = 1500;

    private static final int MAX_CELLS = 64 * 64;

    private String modelId = "";
    private int[] specimens = new int[0];
    private float[][] amplitudes = new float[0][];

    /** Null unless the model keeps pictures, and the cycle was read. */
    synchronized @Nullable Map<String, Object> nearest(Model model, float[] readings, float lightLevel) {
        ObjectKnowledge objects = model.recipe().objects();
        if (objects == null || readings.length == 0 || objects.pictures().cells() > MAX_CELLS) {
            return null;
        }
        ObjectPictures pictures = objects.pictures();
        if (!model.id().equals(modelId)) {
            specimens = Spread.over(pictures.size(), MAX_SPECIMENS);
            amplitudes = Arrays.stream(specimens)
                    .mapToObj(row -> predict(model, objects, row))
                    .toArray(float[][]::new);
            modelId = model.id();
        }
        float[] seen = new float[readings.length];
        for (int i = 0; i < seen.length; i++) {
            seen[i] = (float) Math.sqrt(Math.max(0, readings[i] / lightLevel));
        }
        int row = specimens[
                IntStream.range(0, specimens.length)
                        .boxed()
                        .min(Comparator.comparingDouble(index -> distance(seen, amplitudes[index])))
                        .orElseThrow()];
        return Map.of("label", pictures.labels().get(row), "shades", shades(pictures, row));
    }

    /** The √readings of one specimen under the model's masks. */
    private static float[] predict(Model model, ObjectKnowledge objects, int row) {
        Transmission medium = objects.transmission();
        int cells = medium.cells();
        float[] real = new float[cells];
        float[] imaginary = new float[cells];
        objects.pictures().unpack(row, real, imaginary);
        byte[] fields = new byte[cells];
        float[] amplitudes = new float[model.plan().readings()];
        int next = 0;
        for (Stage stage : model.plan().stages()) {
            model.bench().fields(null, stage.mask(), fields);
            for (int detector = 0; detector < stage.readings(); detector++) {
                float[] rowReal = medium.real()[detector];
                float[] rowImaginary = medium.imaginary()[detector];
                float sumReal = 0;
                float sumImaginary = 0;
                for (int cell = 0; cell < cells; cell++) {
                    sumReal += fields[cell] * (rowReal[cell] * real[cell] - rowImaginary[cell] * imaginary[cell]);
                    sumImaginary += fields[cell] * (rowReal[cell] * imaginary[cell] + rowImaginary[cell] * real[cell]);
                }
                amplitudes[next++] = (float) Math.hypot(sumReal, sumImaginary);
            }
        }
        return amplitudes;
    }

    /** Over the exposures that the cycle took. */
    private static double distance(float[] seen, float[] predicted) {
        double sum = 0;
        for (int i = 0; i < seen.length; i++) {
            sum += (seen[i] - predicted[i]) * (seen[i] - predicted[i]);
        }
        return sum;
    }

    /** As percentages. */
    private static int[] shades(ObjectPictures pictures, int row) {
        float[] pixels = pictures.shades(row).pixels();
        return IntStream.range(0, pictures.cells())
                .map(cell -> Math.round(100 * pixels[cell]))
                .toArray();
    }
}
