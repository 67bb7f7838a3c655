/** What panels and mirror arrays share: the grid of cells that the beam falls on. */
package org.specklet.modulator;
