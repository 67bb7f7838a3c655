package org.specklet.core.model;

import java.util.List;
import org.specklet.core.medium.Transmission;
import org.specklet.core.pattern.ObjectPictures;
import org.specklet.core.store.Document;

/**
 * What a model that was made from pictures keeps of its objects. Its probes begin with its own masks.
 *
 * @param transmission the calibration that its readings were predicted through
 * @param guessed whether the calibration's conjugates matter and are unknown, so that live objects must choose them
 * @param saturation the reading at which each detector clips
 * @param noise of one √reading, as a share of its size
 * @param limits for a bench whose sensor tells when the beam is empty, so that the correction stays fresh
 * @param unsensedLimits for one without
 */
public record ObjectKnowledge(
        ObjectPictures pictures,
        Transmission transmission,
        boolean guessed,
        float[] saturation,
        float noise,
        EmptyBeamCorrection correction,
        DriftLimits limits,
        DriftLimits unsensedLimits) {

    public ObjectKnowledge {
        if (pictures.cells() != transmission.cells() || saturation.length != transmission.detectors()) {
            throw new IllegalArgumentException("the pictures do not match the calibration");
        }
    }

    /** The same with another label for each picture. */
    public ObjectKnowledge withLabels(List<String> labels) {
        return new ObjectKnowledge(
                pictures.withLabels(labels),
                transmission,
                guessed,
                saturation,
                noise,
                correction,
                limits,
                unsensedLimits);
    }

    Document toDocument() {
        return new Document()
                .put("pictures", pictures.toDocument())
                .put("transmission", transmission.toDocument())
                .put("guessed", guessed)
                .put("saturation", saturation)
                .put("noise", noise)
                .put("correction", correction.toDocument())
                .put("limits", limits.toDocument())
                .put("unsensed_limits", unsensedLimits.toDocument());
    }

    static ObjectKnowledge from(Document document) {
        return new ObjectKnowledge(
                ObjectPictures.from(document.child("pictures")),
                Transmission.from(document.child("transmission")),
                document.flag("guessed"),
                document.floats("saturation"),
                document.decimal("noise"),
                EmptyBeamCorrection.from(document.child("correction")),
                DriftLimits.from(document.child("limits")),
                DriftLimits.from(document.child("unsensed_limits")));
    }
}
