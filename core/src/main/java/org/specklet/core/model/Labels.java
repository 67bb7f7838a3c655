package org.specklet.core.model;

import java.text.Normalizer;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Compares labels as people type them: "Bad part", "bad part " and "BADPART" name one class. */
public final class Labels {
    private Labels() {}

    /** Equal for labels that differ only in case, in spaces, or in how an accent is encoded. */
    public static String key(String label) {
        return Normalizer.normalize(label, Normalizer.Form.NFC)
                .replaceAll("(?U)\\s", "")
                .toLowerCase(Locale.ROOT);
    }

    public static boolean same(String a, String b) {
        return key(a).equals(key(b));
    }

    /** The classes that a typed label means. An exact spelling means that class alone, since a model may keep "a" and "A" apart. */
    public static List<String> matching(String typed, Collection<String> classes) {
        return classes.contains(typed)
                ? List.of(typed)
                : classes.stream().filter(name -> same(name, typed)).toList();
    }
}
