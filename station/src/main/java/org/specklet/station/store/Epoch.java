package org.specklet.station.store;

/** One device's count of results, from one state folder. Within it, {@code seq} names a result. */
public record Epoch(String device, String name) {}
