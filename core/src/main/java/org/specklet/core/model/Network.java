package org.specklet.core.model;

import java.util.List;
import org.specklet.core.store.Document;

/** The arithmetic of a model: from the readings of one cycle to a decision. */
public record Network(Transform transform, List<Layer> layers, Decision decision) {
    public Network {
        layers = List.copyOf(layers);
        int width = layers.isEmpty() ? decision.inputs() : layers.get(0).inputs();
        boolean fits = transform.gains().length == 0 || transform.gains().length == width;
        for (Layer layer : layers) {
            fits &= layer.inputs() == width;
            width = layer.units();
        }
        // A readout takes features as they come in, which no layer could pass on.
        fits &= layers.isEmpty() || decision instanceof LayerDecision;
        if (!fits || decision.inputs() != width) {
            throw new IllegalArgumentException("the sizes of the layers do not match");
        }
    }

    public int readings() {
        return layers.isEmpty() ? decision.inputs() : layers.get(0).inputs();
    }

    Document toDocument() {
        return new Document()
                .put("transform", transform.toDocument())
                .putAll("layers", layers, Layer::toDocument)
                .put("decision", decision.toDocument());
    }

    static Network from(Document document) {
        return new Network(
                Transform.from(document.child("transform")),
                document.all("layers", Layer::from),
                Decision.from(document.child("decision")));
    }
}
