/** Wires the drivers that a config names to a real or a simulated board. */
package org.specklet.app.rig;
