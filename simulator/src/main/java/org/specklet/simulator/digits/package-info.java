/** Draws tilted digits to try the program with. */
package org.specklet.simulator.digits;
