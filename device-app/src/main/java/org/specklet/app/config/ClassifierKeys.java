package org.specklet.app.config;

import java.util.List;

/** How a classifier uses the bench. */
public final class ClassifierKeys {
    public static final Section CLASSIFIER =
            Section.single("classifier", "How a model from `train classifier` uses the bench.");
    public static final Key<Boolean> STOP_WHEN_SURE = CLASSIFIER.key(
            "stop_when_sure",
            ValueType.FLAG,
            true,
            "Ends a cycle as soon as its label is sure, where the modulator can. False shows every mask, so that each result takes the same time.");

    public static final List<Section> SECTIONS = List.of(CLASSIFIER);

    private ClassifierKeys() {}
}
