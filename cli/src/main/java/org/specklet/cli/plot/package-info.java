/** Draws charts as SVG. */
package org.specklet.cli.plot;
