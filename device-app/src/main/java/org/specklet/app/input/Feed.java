package org.specklet.app.input;

/** The inputs of a bench, and its beam. */
public record Feed(InputSource inputs, Beam beam) {}
