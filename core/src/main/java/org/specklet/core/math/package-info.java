/** Loops over rows of floats, written so that the JIT vectorises them. */
package org.specklet.core.math;
