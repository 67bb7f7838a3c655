/** Simulated optics, a simulated board and a simulated clock. */
package org.specklet.simulator;
