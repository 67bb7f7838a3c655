/** Chip models, written from the datasheets, that reject illegal traffic. */
package org.specklet.simulator.chips;
