package org.specklet.app.config;

import java.util.List;

/** The status page. */
public final class PageKeys {
    public static final Section PAGE = Section.single("page", "The read-only status page, and `/metrics`.");
    public static final Key<Boolean> ENABLED = PAGE.key("enabled", ValueType.FLAG, true, "False serves nothing.");
    public static final Key<String> ADDRESS = PAGE.key(
            "address",
            ValueType.TEXT,
            "127.0.0.1",
            "Where it listens. It has no login, so `\"0.0.0.0\"` shows it to the whole network.");
    public static final Key<Integer> PORT = PAGE.key(
            "port",
            ValueType.integer(0, 65_535),
            8750,
            "Its port. With 0, or if the default is taken, it takes a free one and logs it.");

    public static final List<Section> SECTIONS = List.of(PAGE);

    private PageKeys() {}
}
