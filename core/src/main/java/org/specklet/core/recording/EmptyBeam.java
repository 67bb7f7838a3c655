package org.specklet.core.recording;

import org.specklet.core.bench.ExposurePlan;
import org.specklet.core.bench.Optics;
import org.specklet.core.medium.Transmission;
import org.specklet.core.store.Document;

/**
 * The bench with no object in it, from which the pictures of recorded objects follow.
 *
 * @param readings under the recording's masks; they may be newer than the transmission
 * @param noise the standard deviation of one √reading, as a share of their root mean square
 * @param saturation the reading at which each detector clips
 */
public record EmptyBeam(Transmission transmission, float[] readings, float noise, float[] saturation) {
    /** How many cycles the readings are the mean of. */
    public static final int REPEATS = 2;

    public EmptyBeam {
        if (saturation.length != transmission.detectors()) {
            throw new IllegalArgumentException("the calibration does not match its detectors");
        }
    }

    /** Reads a plan twice, with the beam empty. */
    public static EmptyBeam read(Optics optics, ExposurePlan plan, Transmission transmission) {
        float[] first = new float[plan.readings()];
        float[] second = new float[plan.readings()];
        optics.read(plan, null, first);
        optics.read(plan, null, second);
        int[] modes = plan.litModes();
        float[] saturation = new float[modes.length];
        for (int detector = 0; detector < modes.length; detector++) {
            saturation[detector] = optics.saturationLevel(modes[detector]);
        }

        float[] mean = new float[first.length];
        double scatter = 0;
        double light = Double.MIN_NORMAL;
        for (int i = 0; i < mean.length; i++) {
            mean[i] = (first[i] + second[i]) / REPEATS;
            double difference = Math.sqrt(Math.max(0, first[i])) - Math.sqrt(Math.max(0, second[i]));
            scatter += difference * difference / REPEATS;
            light += Math.max(0, mean[i]);
        }
        return new EmptyBeam(transmission, mean, (float) Math.sqrt(scatter / light), saturation);
    }

    Document toDocument() {
        return new Document()
                .put("transmission", transmission.toDocument())
                .put("readings", readings)
                .put("noise", noise)
                .put("saturation", saturation);
    }

    static EmptyBeam from(Document document) {
        return new EmptyBeam(
                Transmission.from(document.child("transmission")),
                document.floats("readings"),
                document.decimal("noise"),
                document.floats("saturation"));
    }
}
