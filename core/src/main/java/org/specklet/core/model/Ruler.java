package org.specklet.core.model;

/**
 * Measures one input at a time against all {@link Points}. It gives each a mark, a whole number that rises with the weighted
 * squared distance, since turning them all into floats would take longer than the sums. It allocates nothing, and one
 * thread owns it.
 */
public interface Ruler {
    /** Readies it for another input. */
    void restart();

    /** Fills the marks for the features of a prefix. It goes on from the last prefix, and never back. */
    void measure(int prefix, float[] input, int[] marks);

    /** The squared distance that a mark of the last measurement stands for. */
    float squareOf(int mark);

    int markOf(float square);
}
