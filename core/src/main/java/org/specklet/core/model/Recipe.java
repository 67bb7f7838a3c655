package org.specklet.core.model;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;
import org.specklet.core.pattern.Dataset;
import org.specklet.core.store.Document;

/**
 * How a model was made: enough to make it again after drift, with no file at hand.
 *
 * @param method the name after {@code specklet train}, or "import"
 * @param data the training rows; null if their patterns are not known
 * @param objects null unless the model was made from the pictures of objects
 */
public record Recipe(
        String method,
        Map<String, String> settings,
        @Nullable Dataset data,
        @Nullable ObjectKnowledge objects) {
    public Recipe {
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
    }

    public Recipe(String method, Map<String, String> settings, @Nullable Dataset data) {
        this(method, settings, data, null);
    }

    /** Whether the model must see some live objects before its labels can be trusted. */
    public boolean awaitsLiveObjects() {
        return objects != null && objects.guessed();
    }

    /** Whether it holds what the model learnt from, in a form that outlasts drift. */
    public boolean keepsExamples() {
        return data != null || objects != null;
    }

    /** The same with more settings. */
    public Recipe withSettings(Map<String, String> more) {
        Map<String, String> all = new TreeMap<>(settings);
        all.putAll(more);
        return new Recipe(method, all, data, objects);
    }

    public String setting(String name) {
        String value = settings.get(name);
        if (value == null) {
            throw new InputException("The model's recipe lacks the setting \"" + name + "\". Train it again.");
        }
        return value;
    }

    Document toDocument() {
        return new Document()
                .put("method", method)
                .putSettings("settings", settings)
                .put("data", data == null ? null : data.toDocument())
                .put("objects", objects == null ? null : objects.toDocument());
    }

    static Recipe from(Document document) {
        return new Recipe(
                document.text("method"),
                document.settings("settings"),
                document.optional("data", Dataset::from),
                document.optional("objects", ObjectKnowledge::from));
    }
}
