/** Draws small parts, as objects for a simulated bench. */
package org.specklet.simulator.shapes;
