package org.specklet.formats;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.tinylog.Logger;

/** Tells the user what was taken from a file, so that no choice is silent. */
final class Remarks {
    private static final int MAX_LISTED = 12;
    // Commands read a file several times: to check it, to count it and to use it.
    private static final Set<String> SAID = ConcurrentHashMap.newKeySet();

    private Remarks() {}

    static void say(Object source, String sentence) {
        String remark = (source + ": " + sentence).replaceAll("\\p{Cc}", "?");
        if (SAID.add(remark)) {
            Logger.info("{}", remark);
        }
    }

    /** The first few, and how many more there are. */
    static String list(List<String> names) {
        String first = names.stream().limit(MAX_LISTED).collect(joining(", "));
        return names.size() > MAX_LISTED ? first + " and " + (names.size() - MAX_LISTED) + " more" : first;
    }

    static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
