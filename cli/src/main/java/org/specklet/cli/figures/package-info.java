/** Draws the storage paper's figures from a medium. */
package org.specklet.cli.figures;
